"""Any part of a pack as sentences to fill in, and back again.

The words are templates in `lang/sentences.toml`, and the blanks come from the pack's own models. `grammar`
lists the sentences, `opening` turns a part into a draft, and `reviewing` turns a draft into parts to save.
"""
