// Starts `sdscan server`. All the work is done there.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { locate } = require("./locate");

// Editors disagree on these languages' ids, and Ren'Py often has none.
const FILES = { scheme: "file", pattern: "**/*.{gd,rpy,rpym,py,tscn,tres,godot}" };

let client;

async function stop() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

async function sayMissing(setting) {
  const message = setting
    ? `The setting sdscan.path names ${setting}, which does not exist.`
    : "sdscan was not found in .venv, in venv or on PATH. Install it with pip, or set sdscan.path.";
  if (await vscode.window.showErrorMessage(message, "Open the setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "sdscan.path");
  }
}

async function start() {
  await stop();
  const settings = vscode.workspace.getConfiguration("sdscan");
  const folders = (vscode.workspace.workspaceFolders ?? []).map((each) => each.uri.fsPath);
  const command = locate(settings.get("path"), folders);
  if (!command) return void sayMissing(settings.get("path"));
  client = new LanguageClient(
    "sdscan",
    "sdscan",
    { command, args: ["server"] },
    {
      documentSelector: [FILES],
      initializationOptions: { showAccepted: settings.get("showAccepted") },
      synchronize: { configurationSection: "sdscan" },
    },
  );
  await client.start();
}

exports.activate = function (context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("sdscan.restart", start),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("sdscan.path")) start();
    }),
  );
  return start();
};

exports.deactivate = stop;
