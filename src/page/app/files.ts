// The files that the user drops or picks, and their way to the engine.
import { counted } from "../ui/format";
import { call, sendFile } from "./engine";
import { withProgress } from "./progress";

const AT_ONCE = 4;

/** By their paths inside what was chosen. */
export type Files = Map<string, File>;

/** Two files of one name, from different folders, both count. */
export function addFile(files: Files, path: string, file: File) {
  let name = path;
  for (let copy = 2; files.has(name); copy++) name = path.replace(/(\.[^./]*)*$/, ` (${copy})$&`);
  files.set(name, file);
}

export function pickedFiles(list: FileList | null): Files {
  const files: Files = new Map();
  for (const file of list ?? []) addFile(files, file.webkitRelativePath || file.name, file);
  return files;
}

async function addEntry(files: Files, entry: FileSystemEntry) {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    addFile(files, entry.fullPath.replace(/^\//, ""), file);
    return;
  }
  // A folder gives its entries a hundred or so at a time.
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
  for (let some = await next(); some.length; some = await next())
    for (const own of some) await addEntry(files, own);
}

export async function droppedFiles(data: DataTransfer): Promise<Files> {
  const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return pickedFiles(data.files);
  const files: Files = new Map();
  for (const entry of entries) await addEntry(files, entry);
  return files;
}

/** Adds the files to the batch, or to a new one, and gives its number. */
export function sendFiles(files: Files, known?: number) {
  return withProgress(`Taking ${counted(files.size, "file")}`, async (report, signal) => {
    const batch = known ?? (await call("batch")).batch;
    const waiting = [...files];
    const sendRest = async () => {
      for (let next = waiting.pop(); next; next = waiting.pop()) {
        report(next[0], files.size > 1 ? 1 - (waiting.length + 1) / files.size : -1);
        await sendFile(batch, ...next, signal);
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, sendRest));
    return batch;
  });
}
