// CodeMirror with a tab for each file. Every change is saved as a draft, in this browser only.
// The server hears of the files on Run, and when the editor loses the focus.

const SETUP_FILE = "run.toml"; // the page's form edits this one

export default async function ({ data, parentElement, setStateValue }) {
  const root = rootOf(parentElement, "editor");
  root.latest = { data, setStateValue };
  root.ready ??= import(new URL("app/static/codemirror/bundle.js", document.baseURI).href).then((cm) => createEditor(cm, root));
  const editor = await root.ready;
  editor.update();
  return onRemoval(root, editor.destroy);
}

function createEditor(cm, root) {
  const data = () => root.latest.data;
  const say = (name) => data().phrases[name];
  let slot, starter, setup, shown, sent, shownMarks;
  let states = {}; // an EditorState for each file, so that each has its own undo history
  let places = {}; // how far each file was scrolled

  const button = (name, onclick, kind = "") => element("button", { class: kind, onclick }, say(name));
  const tabs = element("div", { class: "tabs" });
  const notice = element("p", { class: "notice", role: "status" });
  const reset = button("reset", () => confirm(say("confirm_reset")) && startAgain());
  const run = button("run", () => send("run"), "run");
  run.title = "Ctrl+Enter";
  const view = new cm.EditorView({
    root: root.getRootNode(),
    dispatchTransactions(transactions) {
      view.update(transactions);
      if (shown) states[shown] = view.state;
      if (transactions.some((each) => each.docChanged)) save();
    },
  });
  root.replaceChildren(element("div", { class: "bar" }, tabs, reset, run), view.dom, notice);
  root.addEventListener("focusout", (event) => !root.contains(event.relatedTarget) && JSON.stringify(files()) !== sent && send("edit"));
  addEventListener("storage", followOtherTab);

  const extensions = [
    cm.basicSetup, cm.cpp(), cm.lintGutter(), cm.EditorView.lineWrapping, cm.indentUnit.of("    "),
    cm.syntaxHighlighting(codeColours(cm)),
    cm.Prec.highest(cm.keymap.of([{ key: "Mod-Enter", run: () => (send("run"), true) }])),
    cm.keymap.of([cm.indentWithTab]),
    cm.EditorView.scrollHandler.of(centreWithin),
    cm.EditorState.languageData.of(() => completions),
    cm.EditorView.contentAttributes.of(() => ({ "aria-label": say("label") })),
  ];
  const completions = [
    { autocomplete: cm.completeFromList(data().names.map((label) => ({ label, type: "function", boost: 1 }))) },
    { autocomplete: (context) => withoutNames(cm.completeAnyWord(context), data().names) },
  ];

  function files() {
    const texts = Object.fromEntries(Object.entries(states).map(([name, state]) => [name, state.doc.toString()]));
    return setup === undefined ? texts : { ...texts, [SETUP_FILE]: setup };
  }

  function save() {
    // After a reload, only the browser knows what an upload was called.
    const title = data().title || (listDrafts()[slot] ?? "");
    notice.textContent = writeDraft(slot, isUntouched() ? null : { title, files: files() }) ? "" : say("not_saved");
    offerReset();
  }

  function isUntouched() {
    return !data().keep && sameFiles(files(), data().starter);
  }

  function offerReset() {
    reset.hidden = isUntouched() || !data().starter;
  }

  function send(why) {
    sent = JSON.stringify(files());
    if (sent.length > data().most_characters) notice.textContent = say("too_long");
    else root.latest.setStateValue("work", { slot, files: files(), why, drafts: listDrafts(), stamp: Date.now() });
  }

  // Changes are edits, not a fresh start, so that Ctrl+Z brings back what Reset replaced.
  function load(wanted, why) {
    const { [SETUP_FILE]: newSetup, ...sources } = wanted ?? {};
    setup = newSetup;
    states = Object.fromEntries(Object.entries(sources).map(([name, text]) => [name,
      states[name]?.update({ changes: { from: 0, to: states[name].doc.length, insert: text } }).state
        ?? cm.EditorState.create({ doc: text, extensions })]));
    show(shown in states ? shown : Object.keys(states)[0]);
    offerReset();
    if (!why) return;
    if (wanted) save();
    send(why);
  }

  // The reader's own files stay, because Ctrl+Z could not bring them back.
  function startAgain() {
    load({ ...files(), [SETUP_FILE]: undefined, ...data().starter }, "reset");
  }

  // The same draft may be open in another tab of the browser.
  function followOtherTab(event) {
    if (event.key === draftKey(slot)) load(readDraft(slot) ?? data().starter);
  }

  function show(name) {
    if (shown) places[shown] = view.scrollSnapshot();
    shown = name;
    view.setState(states[name] ?? cm.EditorState.create({ extensions: cm.EditorView.editable.of(false) }));
    if (name) view.dispatch({ effects: places[name] ?? cm.EditorView.scrollIntoView(0, { y: "center" }) });
    replaceKeepingFocus(tabs, ...tabButtons());
  }

  function tabButtons() {
    const errors = new Set(data().marks.filter((mark) => mark.severity === "error").map((mark) => mark.file));
    const fileTabs = Object.keys(states).map((name) =>
      element("button", { "aria-pressed": name === shown, class: errors.has(name) ? "faulty" : "", onclick: () => show(name) }, name));
    if (data().fixed_files) return fileTabs;
    const action = (name, onclick, sign) => element("button", { "aria-label": say(name), title: say(name), onclick }, sign);
    return [...fileTabs, action("add", addFile, "+"), ...(fileTabs.length > 1 ? [action("remove", removeFile, "−")] : [])];
  }

  function addFile() {
    const name = prompt(say("new_name"), "helpers.h")?.trim();
    if (!name || name === SETUP_FILE) return;
    if (!Object.hasOwn(states, name)) states[name] = cm.EditorState.create({ extensions });
    show(name);
    save();
  }

  function removeFile() {
    if (!confirm(`${say("confirm_remove")}\n${shown}`)) return;
    delete states[shown];
    show(Object.keys(states)[0]);
    save();
  }

  function showMarks() {
    const { marks, marked } = data();
    for (const [name, state] of Object.entries(states)) {
      const diagnostics = marks.filter((mark) => mark.file === name && mark.line >= 1 && mark.line <= state.doc.lines)
        .map(({ line, severity, message }) => {
          const { from, to, text } = state.doc.line(line);
          return { from: from + text.length - text.trimStart().length, to, severity, message };
        });
      states[name] = state.update(cm.setDiagnostics(state, diagnostics)).state;
    }
    const target = marked ?? marks.find((mark) => mark.severity === "error");
    show(target?.file in states ? target.file : shown);
    if (!target || target.file !== shown || !(target.line >= 1 && target.line <= view.state.doc.lines)) return;
    const { from } = view.state.doc.line(target.line);
    // A click on a bar moves the cursor. An error only scrolls, because the reader may be typing.
    view.dispatch({ effects: cm.EditorView.scrollIntoView(from, { y: "center" }), ...(marked && { selection: { anchor: from } }) });
    if (marked) root.scrollIntoView({ block: "nearest" });
  }

  function update() {
    root.style.setProperty("--height", `${data().height}px`);
    reset.textContent = say("reset");
    run.textContent = say("run");
    // A starter that has not been touched follows the reader's language.
    const translated = sameFiles(files(), starter) && data().starter && !sameFiles(starter, data().starter);
    starter = data().starter;
    if (slot !== data().slot || translated) {
      slot = data().slot;
      [states, places, shown] = [{}, {}, undefined];
      return load(readDraft(slot) ?? data().starter, "open");
    }
    if (data().setup !== null && data().setup !== setup) {
      setup = data().setup;
      save();
    }
    const marks = JSON.stringify([data().marks, data().marked, data().stamp]);
    if (marks !== shownMarks) showMarks();
    shownMarks = marks;
  }

  function destroy() {
    removeEventListener("storage", followOtherTab);
    view.destroy();
  }

  return { update, destroy };
}

// CodeMirror would centre the line on the page too, and so scroll Run out of sight.
function centreWithin(view, range, { y }) {
  if (y !== "center") return false;
  const { top, height } = view.lineBlockAt(range.head);
  view.scrollDOM.scrollTop = top - Math.max(0, view.scrollDOM.clientHeight - height) / 2;
  return true;
}

function sameFiles(one, other) {
  return Boolean(other) && Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);
}

function withoutNames(result, names) {
  return result && { ...result, options: result.options.filter((option) => !names.includes(option.label)) };
}

function codeColours({ HighlightStyle, tags }) {
  return HighlightStyle.define([
    { tag: [tags.keyword, tags.standard(tags.typeName)], class: "k" },
    { tag: tags.comment, class: "c1" },
    { tag: [tags.processingInstruction, tags.meta], class: "cp" },
    { tag: tags.string, class: "s" },
    { tag: [tags.number, tags.bool], class: "mi" },
    { tag: tags.function(tags.variableName), class: "nf" },
  ]);
}
