/**
 * In WebAssembly, Rust knows only Unix's paths. So on Windows `C:\a` is `/C:/a` to it, as in a URI,
 * and `\\host\share` is `/UNC:/host/share`.
 */

export interface Spelling {
  toModule(path: string): string;
  fromModule(path: string): string;
}

const SHARES = "/UNC:/";

export const WINDOWS: Spelling = {
  toModule: (path) =>
    path
      .replaceAll("\\", "/")
      .replace(/^\/\//, SHARES)
      .replace(/^(?=[a-z]:\/)/i, "/"),
  fromModule: (path) =>
    path.startsWith(SHARES) ? `//${path.slice(SHARES.length)}` : path.replace(/^\/([a-z]:)(?:\/|$)/i, "$1/"),
};

const UNIX: Spelling = { toModule: (path) => path, fromModule: (path) => path };

export const { toModule, fromModule } = process.platform === "win32" ? WINDOWS : UNIX;
