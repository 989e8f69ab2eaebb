"""The cases that are written in YAML."""

import pytest

from chatgate.scenario.artifact_cases import ArtifactCase, load_artifact_cases
from chatgate.suite.artifacts.product import Product
from chatgate.suite.artifacts.story import Story
from chatgate.suite.context import CONTEXT
from chatgate.suite.judge import decides


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    cases = load_artifact_cases(metafunc.config.stash[CONTEXT].case_folders)
    metafunc.parametrize(
        "story", [pytest.param(one, id=one.name, marks=decides(one.requirement)) for one in cases]
    )


def test_case(story: ArtifactCase, product: Product, request: pytest.FixtureRequest) -> None:
    product.judge.case = story.name
    product.reset(**story.settings)
    Story(product, lambda: request.getfixturevalue("screen")).play(story.steps)
