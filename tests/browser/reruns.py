"""Whether the server still owes a page a rerun.

The page cannot tell: it says "notRunning" from a click until the server's first answer.
"""

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg


class Reruns:
    def __init__(self, page):
        self.asked = 0
        self.latest = "asked"  # then "begun", then "finished"
        page.on("websocket", self._listen)

    def wait(self):
        if self.latest != "finished":
            self.socket.wait_for_event("framereceived", lambda _: self.latest == "finished")

    def _listen(self, socket):
        self.socket = socket
        socket.on("framesent", self._sent)
        socket.on("framereceived", self._received)

    def _sent(self, frame):
        if BackMsg.FromString(frame).HasField("rerun_script"):
            self.asked += 1
            self.latest = "asked"

    def _received(self, frame):
        message = ForwardMsg.FromString(frame)
        if message.HasField("new_session"):  # every run begins with one
            self.latest = "begun"
        elif message.HasField("script_finished") and self.latest == "begun":
            cut_short = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            self.latest = "asked" if cut_short else "finished"
