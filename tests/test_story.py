"""Ren'Py games that cannot start, and lines that crash."""

import pytest

SYNTAX = "renpy/syntax"
SOUND = '''
define -1 shop.PRICES["a"] += [1]
init 5 python hide in shop:
    if (1,
  2): pass
transform sway(far=1):
    on show, replace:
        linear .5 xpos far knot 2 ypos (1 + 2), pause 1
        "a.png" with Dissolve(1)
    repeat
style hud is default size 3:
    selected_hover_color "#fff" bold True
screen hud(a, *rest, b=1, **more) zorder 2:
    """What it is."""
    tag menu
    frame as box:
        has vbox spacing 2
        for index, (x, y) index x in a:
            textbutton _("Go") action Return(), Hide("hud") text_size 3 at transform:
                alpha 0.5
        use expression "hud" pass (1) id "x"
        input default "a"
label .start(who="a") hide:
    b"Hello." (what_size=2) with fade id one
    e -sad @ 开心 """One.

    Two."""
    "\\tA tab	in a string."  # and	in a comment
    scene
    show e 1a -b at left, sway(2) behind c zorder 1 with None:
        zoom 2
    play music ["a.ogg", "b.ogg"] fadein 1.0 if_changed
    call expression "a" + b pass (1, c=2) from here
    menu pick(1):
        set seen
        e "Which?"
        "This" (2) if a[1:]:
            pass
    IF False:
        anything at all
    return 1, 2
label empty:
translate 中文 strings:
    old "a"
    new "b"
'''


def game(script, **others):
    return {"game/script.rpy": script} | {f"game/{name}.rpy": text for name, text in others.items()}


def test_the_ends_of_a_line_of_python_may_be_wide_spaces(project):
    lines = "label start:\n" + "    $\u3000a = 1 \u3000# one\n" * 2
    assert project.write(game(lines)).regressions() == []


def test_sound_syntax_passes_as_it_is_saved(project):
    for saved in (SOUND, "\ufeff" + SOUND.replace("\n", "\r\n")):
        assert project.write(game(saved)).regressions("--select", SYNTAX) == []


@pytest.mark.parametrize(
    "lines",
    [
        '    e\u3000"你\u3000好"',
        '    e\u3000 "Two."\u3000',
        '    \u3000e "Two."',
        '\u3000\u3000e "Two."',
        '\u3000\n    e "Two."',
        "    show black at \xa0left",
        "define mood \u3000= 1\ndefine worse = mood - 1",
    ],
)
def test_a_wide_space_that_the_engine_skips_is_only_unjudged(project, lines):
    project.write(game(f'define e = Character("E")\nlabel start:\n    "One."\n{lines}\n'))
    assert project.regressions() == []
    assert [each["rule"] for each in project.report()["unjudged"]] == [SYNTAX]


@pytest.mark.parametrize(("numbers", "loads"), [("0 7", True), ("0 8", False), ("10 7", False)])
def test_a_zero_may_stand_apart_from_its_octal_number(project, numbers, loads):
    project.write(game(f"default a = [{numbers}, 1]\n"))
    assert (project.regressions() == []) == loads


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ('\t"Two."', "tabs"),
        ("    if a：\n        pass", "`：` is full-width"),
        ("    e “你好”", "curly quote"),
        ('\u3000\u3000"Two."\n    "Three."', "full-width or no-break space"),
        ('    if a:\n    \u3000\u3000"Two."', "full-width or no-break space"),
        ('screen a:\n    textbutton "a" size 2', "write `text_size`"),
        ('    voice\u3000"a.ogg"', "full-width or no-break space"),
        ('screen a:\n    text\u3000"a"', "full-width or no-break space"),
        ("    $ a\u3000= 1", "full-width or no-break space"),
        ("    python:\n        a = [1,\n\u3000    2]", "full-width or no-break space"),
        ('    if a.b[0] = "M":\n        pass', "write `==`"),
        ('    menu:\n        "Go" if a = 1:\n            pass', "write `==`"),
        ("define a = b = 1", "needs a value here"),
        ("    if a\n        pass", "colon is missing"),
        ("    if a:\n    pass", "needs an indented block"),
        ('    menu:\n        "Only a caption."', "no choice"),
        ("    hp += 1", "needs a `$`"),
        ("    for a in b:\n        pass", "`python:` block"),
        ('  "Two."', "matches no block"),
        ('      "Two."', "opens no block"),
        ("    jmup a", "Did you mean `jump`?"),
        ("    else:\n        pass", "follows no `if`"),
        ('    e "He said "no" to me."', "ends this string early"),
        ('    e "One.\n    e "Two."\n    e "Three.', "runs on"),
        ("    show e wiht (fade]", "closes no such bracket"),
        ("    call a(b=1, 2)", "not valid Python"),
        ("    python:\n        a = 1\n            b = 2", "ends in a colon"),
        ('screen a():\n    text "a" colr "#fff"', "Did you mean `color`?"),
        ("screen a():\n    vbox xpos 1:\n        xpos 2", "given twice"),
        ('translate a strings:\n    old "a"\n    old "b"', "needs one `new`"),
    ],
)
def test_the_message_names_the_slip(project, lines, said):
    project.write(game(f'label start:\n    "One."\n{lines}\n'))
    assert said in project.run("check", "--select", SYNTAX, code=1).stdout


def test_lines_that_do_not_go_together(project):
    script = """screen a():
    frame xalign 0.5:
        xfill True
        has vbox
        xalign 0.5
        xfill True
        xfill False  # <-
    frame:
        text "a" size 2 hover_color "#fff"
        has vbox  # <-
    vbox:
        has hbox  # <-
    vbox background "#000"  # <-
    imagebutton:
        idle "a"
        if a:
            idle "b"
        text "b"  # <-
    textbutton "a" text_size 2 spacing 2  # <-
    null:
        xpos 1 xpos 2  # <-
label start:
    show e at left, flip as other
    show e at left at flip  # <-
    menu:
        e "One."
        e "Two."  # <-
        "Go":
            pass
    menu:
        "One."
        "Two."
        "Go":
            pass
"""
    project.expect(SYNTAX, game(script))
    assert len(project.regressions("--select", SYNTAX)) == script.count("# <-")


def test_properties_conflict_only_where_the_game_says_so(project):
    script = """screen a():
    frame xalign 0.5 ypos 2 xpadding 1 top_padding 1:
        xpos 3  # <-
        has vbox
        xpos 3 xysize (1, 1)
        xmaximum 2  # <-
transform b:
    xalign 0.5, xpos 2
    linear 1 xalign 0.5 yalign 0.5
    linear 1 pos (1, 1) ycenter 2  # <-
"""
    assert project.write(game(script)).regressions("--select", SYNTAX) == []
    setting = "define config.check_conflicting_properties = True\n"
    project.write({"game/gui.rpy": setting})
    assert len(project.regressions("--select", SYNTAX)) == script.count("# <-")
    project.expect(SYNTAX, game(script))


def test_statements_of_the_games_own(project):
    own = """python early:
    Doll = Text
    renpy.register_statement("drill", block=True)
    renpy.register_statement("sms send")
    renpy.register_statement(name="twice", block="script")
    renpy.register_statement("scene set", block=True)
    renpy.register_statement("call chapter")
    renpy.register_statement("define doll", block=True, execute=lambda p: renpy.image(p, Doll(p)))
    renpy.register_sl_statement("card")
    @renpy.atl_warper
    def hop(t):
        return t
"""
    script = """label start:
    drill morning:
        jump high and far
        nobody "{odd}"
    sms send "{odd} [nobody]"
    twice:
        jmup a  # <-
    drills  # <-
    scene set harbour:
        queen smiling
        mask_top
    call chapter
    show mira tired
define doll mira:
    body "tired"
screen a():
    card 1 suit 2:
        rank 3
transform b:
    hop 1 xpos 2
"""
    project.write(game("", own=own)).expect("renpy/", {})
    project.expect(SYNTAX, game(script))
    assert project.regressions("--select", "renpy/") == project.regressions("--select", SYNTAX)


def test_names(project):
    binds = """define character.mira = Character("M")
default shop.open = True
init python:
    from random import *
    class Bag:
        def weigh(self, scale=lambda x: x, *more):
            global heavy
            heavy = [each for each in more if scale(each)] + [self]
    try:
        unicode_thing
    except NameError:
        pass
    setattr(store, "met_" + str(1), True)
transform sway(far):
    xpos far
"""
    script = """label start(who):
    mira "[who], [heavy!q], [shop.open], [met_tom], [[nobody], {#[who]}"
    $ found = f"{choice(who)}"
    show text found at sway(1) with moveinleft
    mria "Hello."  # <-
    $ count += 1  # <-
    $ found = f"{nothing}"  # <-
    with disolve  # <-
    menu:
        "Go" if opne:  # <-
            pass
screen any_name:
    text "[who] [size]"
screen listed():
    default size = 1
    text "[abc]" substitute False
    text "[size] [far]"  # <-
translate a strings:
    old "[amount]"
    new "[amount] [amuont]"  # <-
"""
    project.write(game("", binds=binds)).expect("renpy/undefined-name", game(script))


def test_what_python_makes_exists(project):
    module = """import renpy
renpy.store.one = renpy.store.only_read
setattr(renpy.store, "two", 2)
renpy.exports.image("paper moon", "a.png")
renpy.config.custom_text_tags["wave"] = None
"""
    script = """init python:
    store.three, store.four = 3, 4
    try:
        pass
    except KeyError, error:
        print(error)
    globals().setdefault("five", 5)
    store.__dict__.update({"six": 6}, seven=7)
    config.custom_text_tags.update(big=len)
    define.move_transitions("slow", 2.0)
    renpy.copy_images("mira", "twin")
    renpy.image("doll", LayeredImage([]))
    renpy.image("card", Null())
init python in phone.calls:
    pass
default phone.system.is_on = True
init python in phone:
    apps = [calls, system]
label start:
    "[one] [two] [three] [four] [five] [six] [seven] {wave}a{/wave} {big}b{/big}"
    show paper moon with slow
    show twin sad with slowinleft
    show doll hat
    show card
    show card back  # <-
    with slowleft  # <-
    "[only_read]"  # <-
    "{small}a"  # <-
"""
    marked = [n for n, line in enumerate(script.split("\n"), 1) if line.endswith("# <-")]
    found = project.write(game(script) | {"game/set_up.py": module}).report("--select", "renpy/")
    assert [each["line"] for each in found["findings"]] == marked


def test_the_engine_gives_names_to_the_screens_that_replace_its_own(project):
    script = """screen _exception:
    text full
    textbutton "Back" action rollback_action
screen ctc:
    text ctc_kind
screen closed():
    text full  # <-
"""
    project.expect("renpy/undefined-name", game(script))


def test_a_translation_that_outlives_its_line(project):
    script = 'define mira = Character("M")\nlabel start:\n    mira "One."\n    mira "Two." id two\n'
    translations = """translate french start_0a1b2c3d:

    # mi "One [count]."
    mi "Un [count]."

translate french two:
    # mi "Two."
    mi "Deux."  # <-

translate french start_4e5f6a7b:
    # mira "One."
    mra "Un."  # <-
"""
    project.expect("renpy/undefined-name", game(script, french=translations))


def test_an_unread_star_import_is_named(project):
    project.write(game("init python:\n    from steam import *\n    unlock()\n"))
    [unjudged] = project.report("--select", "renpy/undefined-name")["unjudged"]
    assert "import *" in unjudged["cause"]


def test_text_tags(project):
    script = """define red = "{color=#f00}"
label start:
    "{i}{b}a{/i}{/b} {{ \\{ \\[ {=s}b{/} {axis:w=1}{#c} [red]d{/color} {size=[n]}e"
    "{=loud}a{/loud} {=loud}{b}c{/b}{/}"
    "{=loud}a{/soft}"  # <-
    extend "{/size}"
    "[red]{/b}"  # <-
    "{}"  # <-
    "a {i"  # <-
    "[Press a key]"  # <-
    "[bag["herb"]]"  # <-
screen a():
    textbutton _("{bold}a")  # <-
translate a strings:
    old "{0} of {1}"
    new "{1}: {0}"
    old "{i}a{/i}"
    new "{I}a"  # <-
"""
    project.expect("renpy/text-tag", game(script))


def test_images(project):
    script = """image bg yard = "#000"
image doll = Live2D("doll")
layeredimage mira:
    always "mira_body"
    group eyes auto
    attribute hat "mira_hat"  # <-
init python:
    renpy.image("card " + suit, "#000")
label start:
    scene bg
    show mira open -hat
    show doll waving
    show card hearts
    show black
    show Mira  # <-
    show mira shut  # <-
    scene bg hall  # <-
    "{image=heart}"  # <-
"""
    project.write({f"game/images/a/{name}.PNG": "" for name in ("Mira_Body@2", "mira_eyes_open")})
    project.expect("renpy/missing-image", game(script))
    project.write({".gitignore": "*.png\n"})
    assert project.regressions("--select", "renpy/missing-image") == []
    assert project.report("--select", "renpy/missing-image")["unjudged"]


def test_arguments(project):
    script = """screen ask(text_, /, yes, *, no=None):
    use ask(1, 2, 3)  # <-
    use ask(1, yes=2, no=3)
    use ask(*more)
    key "a" action Show("ask", dissolve, 1, 2, _layer="x")
    key "b" action Show("ask", yes=1)  # <-
screen any_name:
    use any_name(1, a=2)
label start:
    call start(1)  # <-
    call greet(1, who=2)  # <-
    $ renpy.call("greet", 1, from_current=True)
    jump greet  # <-
label menu_ends:
    show screen ask(1, 2, _layer="master", _zorder=2)
    call screen ask(1, 2, _with_none=False)
    call screen ask(1, 2, _colour=1)  # <-
    call screen any_name
label greet(who):
    "Hello."
label leave(who):  # <-
    return
"""
    project.expect("renpy/arguments", game(script))


def test_labels_that_nothing_reaches(project):
    script = """default next_day = "monday"
screen main_menu():
    key "a" action Start("extras")
screen unused():
    key "a" action Jump("behind_unused")
screen doors():
    key "a" action Jump("cellar")
label start:
    menu pick:
        "{a=jump:linked}Go{/a}":
            call screen doors
    jump expression next_day
    jump after_jump
label monday:
    "On."
label tuesday:
    return
label cellar:
    return
label linked:
    return
label extras:
    return
label behind_unused:  # <-
    return
label after_jump:  # <-
    return
"""
    project.expect("renpy/unreachable-label", game(script))
    project.edit("game/script.rpy", "expression next_day", "expression pick_day()")
    report = project.report("--select", "renpy/unreachable-label")
    assert (report["findings"], len(report["unjudged"])) == ([], 1)


def test_changed_defines(project):
    script = """define hero = Hero()
define bag = {}
define config.name = "a"
init python:
    hero.hp = 3
    def hurt(bag):
        bag["a"] = 1
        hero.hp -= 1  # <-
screen a():
    key "a" action SetDict(bag, "a", 1)  # <-
label start:
    $ bag["a"] = hero.hp  # <-
    $ config.name = bag.get("a")
"""
    project.expect("renpy/changed-define", game(script))


def test_more_ways_to_name_a_file_or_a_label(project):
    script = """define e = Character("E", window_background="box.png")  # <-
define gui.text_font = "2@fonts/cjk.ttc"
define audio.rain = "audio/amb/Wind.ogg"
screen door():
    imagebutton auto "door_%s.png"  # <-
    imagebutton auto "gate_%s.png"
label start:
    "{font=brush.ttf}a"  # <-
    play music [rain, wind]
    play sound thunder  # <-
"""
    project.write(
        {f"game/{name}": "" for name in ("fonts/cjk.ttc", "audio/amb/Wind.ogg", "gate_idle.png")}
    )
    project.expect("asset/missing", game(script))
    script = 'label a:\n    "{a=jump:b}c"  # <-\n    $ f = Function(renpy.jump, "b")  # <-\n'
    project.expect("renpy/missing-label", game(script))


def test_twins_that_the_engine_allows(project):
    script = """init:
    if renpy.android:
        define pad = 1
        image a = "#001"
    else:
        define pad = 2
        image a = "#002"
default persistent.seen = 0
default persistent.seen = 0
define config.allow_duplicate_labels = True
label a:
    pass
label a:
    pass
"""
    project.write(game(script) | {"drafts/script.rpy": "label old:\n    jump a\n"})
    assert project.regressions() == []


def test_spacing_and_continued_lines_change_no_finding(project):
    script = """define \\
    e = Character("E")
image \\
    bg room = (
        Solid ("#000"))
image coin:
    tint ("base.png")
screen hud():
    textbutton "Go" action Jump ("gone") pos (1, 2)
    add Image ("gone.png")
init python:
    def tint(name):
        return "art/" + name
label start:
    scene \\
        bg room
    show bg cellar
    call \\
        screen hud
    e "Hello."
    jump \\
        lost
"""
    assert project.write({"game/script.rpy": script}).regressions() == [
        "game/script.rpy:9 renpy/missing-label",
        "game/script.rpy:10 asset/missing",
        "game/script.rpy:17 renpy/missing-image",
        "game/script.rpy:22 renpy/missing-label",
    ]


def test_a_list_of_arguments_may_be_continued_anywhere(project):
    script = """label start:
    call greet(who ~= 1~, ~mood ~= 2)
    $ store.seen ~= dict(~tally ~= 1)
    "[seen]"
    call greet(mood ~= 2)
    return
label greet(who ~, mood ~= 1):
    return
"""
    plain = project.write({"game/a.rpy": script.replace("~", "")}).report()["findings"]
    continued = project.write({"game/a.rpy": script.replace("~", "\\\n")}).report()["findings"]
    messages = [[each["message"] for each in found] for found in (plain, continued)]
    assert messages == [["the label `greet` needs `who`"]] * 2
