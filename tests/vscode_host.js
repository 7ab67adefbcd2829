// Activates the extension against a stand-in for VS Code, and prints what it did, as JSON.
// Arguments: the extension's folder, the workspace folder, and the values of sdscan.path in turn.
const Module = require("node:module");

const [extension, folder, ...paths] = process.argv.slice(2);
const events = [];
const settings = { path: paths.shift(), showAccepted: false };
const commands = {};
let onChange;

class LanguageClient {
  constructor(id, name, server, options) {
    this.start = async () => events.push({ started: server, options });
    this.dispose = async () => events.push({ stopped: server.command });
    this.isRunning = () => true;
  }
}

const standIns = {
  "vscode-languageclient/node": { LanguageClient },
  vscode: {
    commands: { registerCommand: (name, action) => (commands[name] = action) },
    window: { showErrorMessage: async (message) => void events.push({ error: message }) },
    workspace: {
      workspaceFolders: [{ uri: { fsPath: folder } }],
      getConfiguration: () => ({ get: (name) => settings[name] }),
      onDidChangeConfiguration: (listener) => (onChange = listener),
    },
  },
};
const load = Module.prototype.require;
Module.prototype.require = function (name) {
  return standIns[name] ?? load.call(this, name);
};

async function main() {
  const { activate, deactivate } = require(extension);
  await activate({ subscriptions: [] });
  for (settings.path of paths) {
    onChange({ affectsConfiguration: (name) => name === "sdscan.path" });
    await new Promise(setImmediate);
  }
  await deactivate();
  console.log(JSON.stringify({ events, commands: Object.keys(commands) }));
}

main();
