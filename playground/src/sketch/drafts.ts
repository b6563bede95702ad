import { store, stored } from "../page/storage";
import { toSketch, type Sketch } from "./sketch";

const MOST_DRAFTS = 20;

/** A sketch in which the user has typed. Its id is the time of the first edit. */
export interface Draft {
  id: number;
  title: string;
  sketch: Sketch;
}

/** The last one edited comes first. */
export function drafts(): Draft[] {
  try {
    const list = JSON.parse(stored("drafts") ?? "[]") as Draft[];
    return list.map(({ id, title, sketch }) => ({ id: Number(id), title: String(title), sketch: toSketch(sketch) }));
  } catch {
    return [];
  }
}

export function saveDraft(draft: Draft): void {
  const others = drafts().filter(({ id }) => id !== draft.id);
  store("drafts", JSON.stringify([draft, ...others].slice(0, MOST_DRAFTS)));
}
