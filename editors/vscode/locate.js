// Finds the sdscan program.
const fs = require("node:fs");
const path = require("node:path");

const IS_WINDOWS = process.platform === "win32";
const PROGRAM = IS_WINDOWS ? "sdscan.exe" : "sdscan";
const SCRIPTS = IS_WINDOWS ? "Scripts" : "bin";

function isFile(file) {
  return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
}

// A setting that names no file finds nothing: another sdscan might be another version.
exports.locate = function (setting, folders) {
  const onPath = (process.env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);
  const inVenvs = folders.flatMap((folder) =>
    [".venv", "venv"].map((venv) => path.join(folder, venv, SCRIPTS)),
  );
  const candidates = setting
    ? [...folders, ...onPath].map((folder) => path.resolve(folder, setting))
    : [...inVenvs, ...onPath].map((folder) => path.join(folder, PROGRAM));
  return candidates.find(isFile);
};
