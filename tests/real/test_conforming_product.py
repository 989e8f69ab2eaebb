"""No requirement on a running product can only fail: a product that keeps the contract passes each."""

from concurrent.futures import ThreadPoolExecutor

from chatgate.contract.requirements import requirements
from chatgate.engine.settings import Settings
from chatgate.engine.standalone import run_gate
from chatgate.faults import catalogue, producer


def test_the_whole_mock_product_passes(tmp_path, monkeypatch):
    flawless = catalogue.Fault("flawless", "", producer.add_product)
    monkeypatch.setitem(catalogue.faults(), "flawless", flawless)
    ids = tuple(one.id for one in requirements().values() if one.needs_producer)
    with ThreadPoolExecutor(1) as thread:  # This thread may be running a Playwright already.
        settings = Settings("fault:flawless", only=ids, out=tmp_path, examples=10)
        report = thread.submit(run_gate, settings).result()
    assert report.blockers == []
    assert {row.id for row in report.requirements if row.status == "pass"} == set(ids)


def test_an_agent_alone_is_partial_at_best(tmp_path, mock_agent):
    report = run_gate(Settings(agent=mock_agent, out=tmp_path, only=("subagents",)))
    statuses = {row.id: row.status for row in report.requirements}
    assert (report.overall, report.target.name) == ("partial", "mock")
    assert (statuses["LIVE-SUBAGENTS"], statuses["LIVE-STORED"]) == ("pass", "deferred")
