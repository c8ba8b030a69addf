- id: slotwise
  name: slotwise lint
  description: Checks all process and Loop definitions as one set, so that a change to a child fails its parent.
  entry: slotwise lint
  language: node
  # A definition can break because another file changed or was deleted, so the hook takes no file names and always runs.
  pass_filenames: false
  always_run: true
