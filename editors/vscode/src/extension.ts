import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** Shaders, and the languages that may hold them. */
const LANGUAGES: readonly string[] = [
  "glsl",
  "javascript",
  "javascriptreact",
  "typescript",
  "typescriptreact",
  "html",
  "vue",
  "svelte",
];

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    workspace.onDidChangeConfiguration(async (change): Promise<void> => {
      if (change.affectsConfiguration("chamfer.path")) {
        await deactivate();
        await start();
      }
    }),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.dispose();
  }
  client = undefined;
}

async function start(): Promise<void> {
  const command = workspace.getConfiguration("chamfer").get<string>("path", "chamfer");
  const documentSelector = LANGUAGES.flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
  client = new LanguageClient("chamfer", "Chamfer", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    void window.showErrorMessage("Cannot start Chamfer. Install it, or set chamfer.path to where it is.");
  }
}
