import re

import pytest


def test_the_default_report(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    answer = cli("report")
    page = (tmp_path / "drunkard-report.html").read_text(encoding="utf-8")
    assert "drunkard-report.html" in answer.out
    for finding in ("21/5", "2,730,125", "neither necessary nor sufficient"):
        assert finding in answer.out
        assert finding in page
    assert page.count("<svg") >= 4
    assert not re.search(r'(src|href)="(?!#|data:)|url\((?!#)', page)
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    cli("report -o again.html")
    assert (tmp_path / "again.html").read_text(encoding="utf-8") == page


@pytest.mark.parametrize(
    "flags", ["--deck 2x2 --no-wrap", "--deck 3x3 --players 4 --after-out redeal --pickup free"]
)
def test_other_rules(cli, tmp_path, flags):
    assert cli(f"report {flags} -o", tmp_path / "report.txt").status == 0
    assert "drunkard report --deck" in (tmp_path / "report.txt").read_text(encoding="utf-8")
