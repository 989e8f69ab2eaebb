pytest_plugins = ["chatgate.engine.plugin"]
