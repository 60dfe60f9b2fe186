import sys

import pytest

from epidesk.cli import main
from support.commands import Run


@pytest.fixture
def cli(monkeypatch, capsys):
    """The command in this process, which spares each run the import of scikit-learn."""

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["epidesk", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        assert ended.value.code == status, err
        return Run(status, out, err)

    return run
