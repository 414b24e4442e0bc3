# Failures that c4spec reports without failing the check. Delete an entry once it is mended.
format: c4spec-known-failures
version: 1
failures:
- edition: classic
  rule: win.falling
  symptom: missed-win
  case: 'classic: e f d e d d c c c c'
  note: The scan looks only up and to the right.
