/** A file that is written out of sight, to take another's place whole. */

import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";

/** To `chown`, an owner or a group that is to stay. */
const UNCHANGED = -1;

/** It lies beside its place, as only a rename within one file system is atomic. */
export function draft(place: string, contents: Uint8Array): string {
  const existing = fs.statSync(place, { throwIfNoEntry: false });
  if (existing) {
    // A rename would replace even a file that this user may not write.
    fs.closeSync(fs.openSync(place, "a"));
  }
  const path = join(dirname(place), `.${randomUUID()}.tmp`);
  const file = fs.openSync(path, "wx");
  try {
    if (existing) {
      keepOwner(file, existing);
      fs.fchmodSync(file, existing.mode);
    }
    fs.writeFileSync(file, contents);
    if (existing) {
      // Else a crash, or a full disk that is reported late, could leave neither content.
      fs.fdatasyncSync(file);
    }
  } catch (error) {
    fs.unlinkSync(path);
    throw error;
  } finally {
    fs.closeSync(file);
  }
  return path;
}

function keepOwner(file: number, { uid, gid }: fs.Stats): void {
  try {
    fs.fchownSync(file, UNCHANGED, gid);
    fs.fchownSync(file, uid, UNCHANGED);
  } catch {
    // Only root can give a file away, and others only to their own groups. The rest is theirs to keep.
  }
}
