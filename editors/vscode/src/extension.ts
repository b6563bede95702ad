import { commands, type ExtensionContext, window, WorkspaceEdit, workspace } from "vscode";
import {
  DocumentFormattingRequest,
  DocumentRangeFormattingRequest,
  type DocumentSelector,
  type Executable,
  LanguageClient,
  SemanticTokensRegistrationType,
} from "vscode-languageclient/node";

/** The languages that may hold shaders. */
const HOST_LANGUAGES = ["javascript", "javascriptreact", "typescript", "typescriptreact", "html", "vue", "svelte"];
/** VS Code gives these extensions to F#, HLSL and ShaderLab. The server tells which of the files are GLSL. */
const SHARED_EXTENSIONS = { scheme: "file", pattern: "**/*.{fs,fx,shader}" };

const SHADERS = documentsIn(["glsl"]);

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    commands.registerCommand("chamfer.formatShaders", formatShaders),
    workspace.onDidChangeConfiguration(async (change): Promise<void> => {
      if (change.affectsConfiguration("chamfer.path")) {
        await deactivate();
        await start(context);
      }
    }),
  );
  await start(context);
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.dispose();
  }
  client = undefined;
}

async function start(context: ExtensionContext): Promise<void> {
  const command = workspace.getConfiguration("chamfer").get<string>("path");
  const server = command ? { command, args: ["lsp"] } : ownServer(context);
  const documentSelector = [...SHADERS, ...documentsIn(HOST_LANGUAGES), SHARED_EXTENSIONS];
  client = new LanguageClient("chamfer", "Chamfer", server, { documentSelector });
  leaveScriptsToTheirOwnServer(client);
  try {
    await client.start();
  } catch {
    const advice = command ? "Correct the setting chamfer.path, or clear it." : "Its output channel says why.";
    void window.showErrorMessage(`Cannot start Chamfer. ${advice}`);
  }
}

/** The npm package's program, on the Node that the editor itself runs on. */
function ownServer(context: ExtensionContext): Executable {
  return {
    command: process.execPath,
    args: [context.asAbsolutePath("dist/server/cli.cjs"), "lsp"],
    options: { env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } },
  };
}

function documentsIn(languages: readonly string[]): DocumentSelector {
  return languages.flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme })));
}

/** VS Code takes a document's formatting from one provider, and its semantic colours too. */
function leaveScriptsToTheirOwnServer(client: LanguageClient): void {
  const features = [
    client.getFeature(DocumentFormattingRequest.method),
    client.getFeature(DocumentRangeFormattingRequest.method),
    client.getFeature(SemanticTokensRegistrationType.method),
  ];
  for (const feature of features) {
    const initialize = feature.initialize.bind(feature);
    feature.initialize = (capabilities): void => {
      initialize(capabilities, SHADERS);
    };
  }
}

/** Formats the shaders of a script or a page, and nothing around them. */
async function formatShaders(): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor || !client) {
    return;
  }
  const { document, options } = editor;
  const { version } = document;
  const answer = await client.sendRequest(DocumentFormattingRequest.type, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    options: { tabSize: Number(options.tabSize), insertSpaces: options.insertSpaces === true },
  });
  const edits = await client.protocol2CodeConverter.asTextEdits(answer);
  if (edits && document.version === version) {
    const change = new WorkspaceEdit();
    change.set(document.uri, edits);
    await workspace.applyEdit(change);
  }
}
