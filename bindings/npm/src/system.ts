/** What the full module asks of the world. `rust/full/system.rs` has the same calls. */

/** Paths are in Unix's form. A call that fails throws an error like Node's. */
export interface System {
  /** Past any link. */
  kind(path: string): "file" | "folder" | "other" | undefined;
  canonicalize(path: string): string | undefined;
  readLink(path: string): string | undefined;
  list(folder: string): string[];
  /** The file of the patterns that Git ignores in all of this user's repositories. */
  globalIgnoreFile(): string | undefined;
  createFolder(path: string): void;

  /** Writes a file that is to take the place of the one at `path`, and gives its name. */
  draft(path: string, contents: Uint8Array): string;
  rename(draft: string, path: string): void;
  remove(draft: string): void;

  /** Gives a descriptor. Those of the standard streams are 0, 1 and 2. */
  open(path: string, flags: "r" | "a"): number;
  /** It waits for at least one byte, and gives 0 at the end. */
  read(descriptor: number, into: Uint8Array): number;
  write(descriptor: number, bytes: Uint8Array): number;
  close(descriptor: number): void;
  isTerminal(descriptor: number): boolean;
  hasColor(descriptor: number): boolean;

  watch(folder: string): void;
  /** Waits until something has changed in the watched folders, and gives those paths. */
  nextChanges(): string[];
}

function absent(): undefined {
  return undefined;
}

function refuse(): never {
  throw new Error("it is not available here");
}

/** A page has no files and no streams. */
export const NO_SYSTEM: System = {
  kind: absent,
  canonicalize: absent,
  readLink: absent,
  list: refuse,
  globalIgnoreFile: absent,
  createFolder: refuse,
  draft: refuse,
  rename: refuse,
  remove: refuse,
  open: refuse,
  read: refuse,
  write: refuse,
  close: refuse,
  isTerminal: () => false,
  hasColor: () => false,
  watch: refuse,
  nextChanges: refuse,
};
