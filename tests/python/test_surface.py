"""The package keeps up with the C++ headers."""

import re
from pathlib import Path

import pytest

import gridhelm

HEADERS = "\n".join(path.read_text() for path in Path(__file__).parents[2].glob("include/gridhelm/*.hpp"))
CODE = re.sub(r"//.*", "", HEADERS)
REPLACED = {"Table", "TickArray", "to_string"}  # By arrays and str().


def test_every_public_name_is_there():
    types = re.findall(r"^(?:struct|class|enum class) (\w+)[^;\n]*\{", CODE, re.MULTILINE)
    functions = re.findall(r"^[\w:<>]+ (\w+)\(", CODE, re.MULTILINE)
    assert {"Planner", "load_map"} <= {*types, *functions}
    assert {*types, *functions} - set(gridhelm.__all__) == REPLACED
    assert [name for name in re.findall(r"inline constexpr \S+ (\w+)", CODE) if not hasattr(gridhelm.limits, name)] == [
        "never"
    ]


@pytest.mark.parametrize("name", ["Map", "Robot", "Planner", "Schedule", "Field", "FieldSet"])
def test_every_method_is_there_with_a_docstring(name):
    public = re.search(rf"^class {name} \{{(.*?)^private:", CODE, re.MULTILINE | re.DOTALL)[1]
    for method in set(re.findall(r"^    [\w:<>& ]+ ([a-z_]+)\(", public, re.MULTILINE)) - {"plan_for"}:
        member = vars(getattr(gridhelm, name))[method]
        assert member.__doc__.rstrip().endswith("."), method


@pytest.mark.parametrize(("name", "members"), re.findall(r"enum class (\w+)[^{]*\{(.*?)\}", CODE, re.DOTALL))
def test_enums_stand_in_the_same_order(name, members):
    assert list(getattr(gridhelm, name)) == re.findall(r"\w+", members)


@pytest.mark.parametrize(("name", "body"), re.findall(r"^struct (\w+) \{(.*?)^\};", CODE, re.MULTILINE | re.DOTALL))
def test_records_have_the_same_fields_in_the_same_order(name, body):
    fields = re.findall(r"^    (?!friend)[\w:]+(?:<.*>|\s*\S*\*)?\s+(\w+)(?:\{\}| = [^;]*)?;", body, re.MULTILINE)
    assert name in REPLACED or [field.rstrip("_") for field in getattr(gridhelm, name).__match_args__] == fields
