import os
import signal
from functools import partial

import pytest

from cladewalk.core.errors import InputError
from cladewalk.formats.reader import read_text
from cladewalk.web.runtime.background import Background
from tests.web.pages import FOUR_TAXA


def test_jobs_run_in_another_process_once_it_is_started_and_again_after_it_is_killed():
    background = Background()
    assert background.run(os.getpid) == os.getpid()

    background.start()
    first = background.run(os.getpid)
    assert first != os.getpid()
    assert background.run(partial(read_text, FOUR_TAXA)).distances()[2, 3] == 16
    with pytest.raises(InputError, match="no data"):
        background.run(partial(read_text, ""))

    os.kill(first, signal.SIGTERM)
    assert background.run(partial(abs, -3)) == 3
    assert background.run(os.getpid) not in (first, os.getpid())
