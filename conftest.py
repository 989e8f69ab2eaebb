# Not `pytest_plugins`, which pytest refuses when another project's run reaches the suite in this checkout.
def pytest_addoption(pluginmanager):
    pluginmanager.import_plugin("chatgate.engine.plugin")
