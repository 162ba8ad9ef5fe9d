"""JSON and YAML: the tables of Foundry, 5etools, Roll20's exporters and chat bots.

`parsing` and `yaml_parsing` turn a text into values. `finding` searches them for tables, and `places` gathers
what is said round each. `rows` and `rolls` know their shapes, and `words` spells out any value.
"""
