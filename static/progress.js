// Writes the reader's progress, or tells the server what it is.
export default function ({ data, setStateValue }) {
  if (data.write) {
    storeEntries(data.write);
    return;
  }
  const stored = storedEntries("done", "at", "solved");
  if (Object.entries(stored).some(([name, value]) => data.known?.[name] !== value)) setStateValue("stored", stored);
}
