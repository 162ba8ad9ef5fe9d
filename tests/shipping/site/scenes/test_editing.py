from tests.browser.test_console_editing import (  # noqa: F401
    console,
    own,
    test_a_table_ticked_as_a_critical_hurts_the_target_and_leaves_a_button_behind,
)
