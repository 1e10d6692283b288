#include "tests/shell.h"

TestSuite(install, .init = enter_folder, .fini = leave_folder);

/* -o keeps make from building the program again with its usual flags. */
#define MAKE                                                                                       \
    "env -u MAKEFLAGS make -s -C \"$PMV_SOURCE\" BUILD=\"$PMV_BUILD\" -o \"$PMV_BUILD/pmv\" "      \
    "DESTDIR=\"$PWD/a stage\" PREFIX=/opt/p "

Test(install, what_is_installed_works_and_uninstall_removes_it_all) {
    assert_exits(0, "mkdir -p 'a stage/opt/p/bin' && touch 'a stage/opt/p/bin/mine' && " MAKE
                    "install");
    assert_exits(0, "cp -r a*/opt/p moved");
    assert_exits(0, "sh \"$PMV_SOURCE/tests/install/use.sh\" \"$PWD/moved\" "
                    "\"$PMV_SOURCE/tests/install/suite.c\"");
    assert_exits(0, MAKE "uninstall && find 'a stage' -type f -o -name '*pmv*'");
    cr_assert_str_eq(printed, "a stage/opt/p/bin/mine\n");
    assert_exits(2, MAKE "uninstall");
    assert_has(messages, "not installed");
}

Test(install, the_manual_is_what_the_program_prints) {
    assert_exits(
        0, "for shelf in studies methods problems; do pmv list $shelf --markdown | "
           "cmp - \"$PMV_SOURCE/docs/$shelf.md\" || { echo \"run 'make docs'\"; exit 1; }; done");
}
