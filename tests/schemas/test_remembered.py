import weakref

from pifia_schemas.pack import load_pack
from pifia_schemas.pack.values import Wording
from pifia_schemas.remembered import remembered


class Result:
    pass


def test_a_result_is_worked_out_once_and_goes_with_its_model():
    result_of = remembered(lambda model, lang: Result())
    model = Wording(en="Hit")
    kept = weakref.ref(result_of(model, "en"))
    assert result_of(model, "en") is kept()
    assert result_of(model, "es") is not kept()
    del model
    assert kept() is None


def test_a_changed_copy_does_not_inherit_what_was_true_of_the_original():
    pack = load_pack()
    assert pack.candidates("melee-fumble") == ["melee-fumble"]
    assert pack.excerpt().candidates("melee-fumble") == []
