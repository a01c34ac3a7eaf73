import pytest

from cladewalk import InputError
from cladewalk.web.settings import Settings


def test_the_defaults_need_no_set_up_and_trust_no_proxy():
    settings = Settings.from_environment({"CLADEWALK_DATABASE_URL": "", "CLADEWALK_ATTEMPT_DAYS": " "})
    assert settings == Settings()
    assert settings.database_url.startswith("sqlite:///")
    assert settings.trusted_proxies == 0


def test_each_variable_is_read_and_the_password_is_never_shown():
    settings = Settings.from_environment(
        {
            "CLADEWALK_DATABASE_URL": "postgresql://me:hunter2@db/class",
            "CLADEWALK_STORE_MEGABYTES": "3",
            "CLADEWALK_ATTEMPT_DAYS": "7",
            "CLADEWALK_TRUSTED_PROXIES": "2",
        }
    )
    assert settings == Settings("postgresql://me:hunter2@db/class", 3, 7, 2)
    assert settings.store_capacity == 3_145_728
    assert "hunter2" not in repr(settings)


@pytest.mark.parametrize(
    ("name", "text"),
    [("STORE_MEGABYTES", "2GB"), ("ATTEMPT_DAYS", "0"), ("ATTEMPT_DAYS", "1.5"), ("TRUSTED_PROXIES", "-1")],
)
def test_a_bad_value_is_named(name, text):
    with pytest.raises(InputError, match=f"CLADEWALK_{name} cannot be “{text}”. Use a whole number"):
        Settings.from_environment({f"CLADEWALK_{name}": text})
