"""The fixtures of the artifact checks."""

from collections.abc import Iterator

import httpx2
import pytest
from playwright.sync_api import Browser

from chatgate.suite.artifacts.chat import Project
from chatgate.suite.artifacts.product import PATIENCE_S, Product
from chatgate.suite.artifacts.screen import Screen
from chatgate.suite.judge import Judge
from chatgate.suite.screenshots import screenshot_of
from chatgate.targets.target import Target


@pytest.fixture(scope="session")
def http() -> Iterator[httpx2.Client]:
    with httpx2.Client(timeout=PATIENCE_S, trust_env=False) as client:
        yield client


@pytest.fixture
def product(target: Target, judge: Judge, http: httpx2.Client) -> Product:
    """A check that takes this resets it, with the settings that it needs."""
    return Product(target, judge, judge.requirement_ids[0], http)


@pytest.fixture
def project(product: Product) -> Project:
    """A project in an empty product with its default settings."""
    product.reset()
    return Project(product)


@pytest.fixture
def screen(product: Product, chromium: Browser, judge: Judge) -> Iterator[Screen]:
    with chromium.new_context(viewport={"width": 1280, "height": 800}) as context:
        screen = Screen(product, context)
        judge.camera = lambda: screenshot_of(screen.page)
        yield screen
