"""The settings of a run: schema, config files and command-line flags."""
