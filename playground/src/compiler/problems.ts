import type { Answer, Diagnostic, Stage } from "chamfer";
import { byStage } from "../sketch/stages";

const MOST_PROBLEMS = 100;

/** A range of one stage's text, in UTF-16 units as the editor counts them. */
export interface Place {
  stage: Stage;
  from: number;
  to: number;
}

export interface Problem extends Place {
  severity: "error" | "warning";
  code: string;
  line: number;
  message: string;
  notes: string[];
  related: (Place & { line: number; message: string })[];
  /** The edits that fix it, all to be made together. There may be none. */
  fix: (Place & { insert: string })[];
}

/** The first diagnostics of an answer, with their places in the texts that were compiled. */
export function problemsOf(answer: Answer, texts: Record<Stage, string>): Problem[] {
  const encoder = new TextEncoder();
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const bytes = byStage((stage) => encoder.encode(texts[stage]));

  const placeOf = ({ stage, start, end }: Pick<Diagnostic, "stage" | "start" | "end">): Place => {
    const offset = (byte: number) => decoder.decode(bytes[stage].subarray(0, byte)).length;
    return { stage, from: offset(start), to: offset(end) };
  };

  return answer.diagnostics.slice(0, MOST_PROBLEMS).map((diagnostic) => {
    const { severity, code, line, message, label, help, related } = diagnostic;
    return {
      ...placeOf(diagnostic),
      severity,
      code,
      line,
      message,
      notes: [label, ...help].filter(Boolean),
      // Those on its own line only label its parts, which the message has named.
      related: related
        .filter((other) => other.line !== line || other.stage !== diagnostic.stage)
        .map((other) => ({ ...placeOf(other), line: other.line, message: other.message })),
      fix: editsOf(diagnostic).map((edit) => ({ ...placeOf(edit), insert: edit.replacement })),
    };
  });
}

type Edit = NonNullable<Diagnostic["fix"]>;

/** Under a preset, a fix may have several edits. */
function editsOf({ edits, fix }: Diagnostic): Edit[] {
  return edits ?? (fix ? [fix] : []);
}
