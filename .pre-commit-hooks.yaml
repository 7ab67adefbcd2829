# The checks take no file names: pre-commit knows no .rpy or .tscn, never passes deleted files and splits long
# lists, while a verdict needs the whole project.
- id: sdscan
  name: sdscan
  description: Fail when a commit breaks a house rule more than the baseline allows.
  entry: sdscan check --tracked
  language: python
  pass_filenames: false
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
- id: sdscan-gate
  name: sdscan gate
  description: Also fail when the branch adds or silences debt, or loosens the policy.
  entry: sdscan gate --tracked
  language: python
  pass_filenames: false
  always_run: true
  require_serial: true
  stages: [pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
- id: sdscan-fix
  name: sdscan fix
  description: Mend what can be mended safely in the files that are being committed.
  entry: sdscan fix --no-prune
  language: python
  require_serial: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
