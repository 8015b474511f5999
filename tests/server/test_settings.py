import subprocess
import sys

import pytest

from kmserver.settings import Settings, read_settings


def test_defaults():
    settings = read_settings([], {})
    assert (settings.host, settings.port) == ("127.0.0.1", 8000)
    assert settings.ai_threads >= 1


def test_a_flag_wins_over_its_variable():
    settings = read_settings(["--port", "1"], {"KM_PORT": "2", "KM_AI_THREADS": "3"})
    assert (settings.port, settings.ai_threads) == (1, 3)


def test_an_empty_variable_is_unset():
    assert read_settings([], {"KM_PORT": ""}).port == 8000


@pytest.mark.parametrize(
    ("arguments", "environment", "culprit"),
    [
        (["--port", "70000"], {}, "--port='70000'"),
        ([], {"KM_AI_THREADS": "0"}, "KM_AI_THREADS='0'"),
        ([], {"KM_PORT": "tcp://10.0.0.1:80"}, "KM_PORT='tcp"),
        ([], {"KM_RATE_LIMIT": "nan"}, "KM_RATE_LIMIT='nan'"),
        (["--log-format", "xml"], {}, "use one of auto, json, text"),
        ([], {"KM_TRUSTED_PROXIES": "10.0.0.0/8,*"}, "networks: '*'"),
    ],
)
def test_a_bad_value_is_named(arguments, environment, culprit, capsys):
    with pytest.raises(SystemExit):
        read_settings(arguments, environment)
    assert culprit in capsys.readouterr().err


@pytest.mark.parametrize("name", Settings.__struct_fields__)
def test_help_gives_each_setting_as_flag_and_variable(name, capsys):
    with pytest.raises(SystemExit):
        read_settings(["--help"], {})
    assert f"--{name.replace('_', '-')} KM_{name.upper()}" in capsys.readouterr().out


def test_a_port_in_use_ends_the_server_with_one_line(server, tmp_path):
    command = [sys.executable, "-m", "kmserver", "--port", str(server.port)]
    environment = {"KM_DATA_DIR": str(tmp_path)}
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert ended.returncode != 0
    assert "address already in use" in ended.stderr.lower()
    assert "Traceback" not in ended.stderr
