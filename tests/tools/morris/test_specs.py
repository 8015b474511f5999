import pytest

from kmcore.morris.search.params import PARAMS, SearchParams
from tools.morris.specs import PARAM_ALIASES, make_player


@pytest.mark.parametrize("name", ["lmr_scale", "reduction"])
def test_a_spec_sets_a_parameter_under_either_name(name):
    assert make_player(f"hard:{name}=50", "cube").params == PARAMS["cube"]._replace(lmr_scale=50)
    assert make_player(f"two-turn:{name}=50", "cube").params.lmr_scale == 50


def test_each_alias_is_for_a_parameter_and_hides_none():
    assert set(PARAM_ALIASES.values()) <= set(SearchParams._fields)
    assert not PARAM_ALIASES.keys() & set(SearchParams._fields)


def test_an_unknown_kind_is_named():
    with pytest.raises(ValueError, match="unknown player 'best'; the players are easy, medium"):
        make_player("best:ms=1", "cube")
