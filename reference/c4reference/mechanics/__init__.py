"""The mechanics that editions select. None of them knows an edition, a rule or a named power."""
