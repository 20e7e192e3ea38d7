"""Contests from start to end, in a browser. Set SCREENSHOTS to a folder to keep pictures."""

import re
import socket
import subprocess
import time
from datetime import datetime, timedelta

import pytest
from conftest import example, picture, run
from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>"
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
NGINX = """\
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    server {{
        listen 127.0.0.1:{front} ssl;
        ssl_certificate golf.pem;
        ssl_certificate_key golf.key;
        location /golf/ {{ proxy_pass http://127.0.0.1:{back}/; }}
    }}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def start():
    """Starts a command, which is ended with the test."""
    started = []

    def start_one(*command, **options):
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options))
        return started[-1]

    yield start_one
    for process in started:
        process.kill()
        process.wait()


def link_of(server):
    return server.stdout.readline().split()[-1]


def make_links(teacher, roster, count):
    teacher.fill("#roster textarea", roster)
    teacher.dblclick("text=Make links")
    expect(teacher.locator(".link")).to_have_count(count)
    return teacher.locator(".link").all_text_contents()


def type_in(page, code):
    page.locator(".cm-content:visible").click()
    page.keyboard.press("Control+a")
    page.keyboard.press("Backspace")
    page.keyboard.insert_text(code)


def set_deadline(teacher, **later):
    when = datetime.now() + timedelta(**later)
    teacher.fill("#deadline input", when.strftime("%Y-%m-%dT%H:%M:%S").removesuffix(":00"))
    expect(teacher.locator("#unsaved")).to_be_visible()
    teacher.click("#deadline button")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_join_fail_pass_be_overtaken_and_see_the_code(visit, start, ninehole, course):
    (course / "question.md").write_text(f"# Winning boards\n\nWrite `sudoku(b)`. {HOSTILE}\n")
    teacher = visit(link_of(start(ninehole, "serve", "--port=0", cwd=course)))
    roster = f"id,name\na,Example Alpha\nb,{HOSTILE}\n,Example Without\n"
    links = make_links(teacher, roster, 2)
    expect(teacher.locator("#said")).to_contain_text("4: left out, as it has no id")
    teacher.reload()
    assert make_links(teacher, roster, 2) == links
    teacher.dblclick("text=Open the contest")
    assert "#" not in teacher.url

    # The first golfer uses only the keyboard. Tab and a space indent, and submit nothing.
    first = visit(links[0])
    expect(first.locator(".prose")).to_contain_text(HOSTILE)
    for _ in range(3):
        first.keyboard.press("Tab")
    first.keyboard.type("def sudoku(b):\nreturn True")
    first.keyboard.press("Tab")
    first.keyboard.press("Space")
    expect(first.locator(".cm-line").last).to_have_text(re.compile("^  return True $"))
    first.keyboard.press("Control+a")
    first.keyboard.press("Backspace")
    first.keyboard.insert_text(example("sums"))
    for key in ["Escape", "Tab", "Tab", "Enter", "Enter"]:
        first.keyboard.press(key)
    expect(first.locator(".entry .status")).to_have_text("wrong")
    expect(first.locator(".board mark").first).to_be_visible()
    picture(first, "wrong")
    type_in(first, "# by Alpha\n" + example("golfed").splitlines()[1])
    expect(first.locator(".count")).to_have_text("119 characters")
    first.keyboard.press("Control+Enter")
    expect(first.locator(".place")).to_have_text("Your best is 119. Your rank is 1.")

    # The second is on a phone. Their first entry is lucky, and the proof demotes it.
    second = visit(links[1], color_scheme="dark", **PHONE)
    type_in(second, example("par").rstrip() + " or[1,1,1,2,2,5,7,9,9]==sorted(b[0])")
    second.dblclick(".submit")
    expect(second.locator("#said")).to_contain_text("lost its place")
    expect(second.locator(".entry")).to_have_count(1)
    type_in(second, example("par"))
    second.tap(".submit")
    expect(first.locator(".place")).to_contain_text("Your rank is 2.")
    expect(first.locator("#standings tbody tr")).to_contain_text([HOSTILE, "Example Alpha"])
    expect(second.locator(".medal")).to_have_count(2)
    assert "i=486" not in first.content()
    assert fits(second)
    picture(first, "overtaken")
    picture(second, "phone")

    # The teacher removes the best entry, and restores it.
    entry = teacher.locator("#entries .entry", has_text="length 98")
    entry.locator("summary").first.click()
    entry.locator(".remove").click()
    expect(first.locator(".place")).to_contain_text("Your rank is 1.")
    picture(teacher, "teacher")
    entry.locator("text=Restore").click()
    expect(first.locator(".place")).to_contain_text("Your rank is 2.")

    teacher.click("text=Reveal the code")
    expect(teacher.locator("#said")).to_contain_text("cannot be on show")
    set_deadline(teacher, minutes=-5)
    expect(teacher.locator("#said")).to_contain_text("has passed already")
    expect(teacher.locator("#unsaved")).to_be_visible()
    set_deadline(teacher, seconds=6)
    expect(teacher.locator("#unsaved")).to_be_hidden()
    expect(first.locator(".why")).to_have_text("Submit is off. The deadline has passed.")
    expect(first.locator(".submit")).to_be_disabled()
    teacher.check("#pseudonyms")
    teacher.click("text=Preview the reveal")
    expect(teacher.locator("#preview")).to_be_visible()
    teacher.click("text=Back")
    teacher.click("text=Reveal the code")
    first.click("text=See everybody's code")
    expect(first.locator(".revealed pre").first).to_contain_text("i=486")
    assert "Alpha" not in first.content()
    teacher.click("text=Open the contest")
    expect(teacher.locator("dialog")).to_contain_text("has been on show")
    teacher.click("text=Cancel")
    expect(teacher.locator("#state")).to_contain_text("is over")


def test_classic_holes_behind_a_proxy_and_through_a_restart(
    visit, browser, start, ninehole, tmp_path
):
    run(ninehole, "init", "club", "--holes", "classic", cwd=tmp_path)
    club, front, back = tmp_path / "club", free_port(), free_port()
    key = ["-newkey", "rsa:2048", "-nodes", "-keyout", "golf.key", "-out", "golf.pem"]
    run("openssl", "req", "-x509", *key, "-subj", "/CN=127.0.0.1", cwd=tmp_path)
    (tmp_path / "nginx.conf").write_text(NGINX.format(front=front, back=back))
    start("nginx", "-p", tmp_path, "-c", tmp_path / "nginx.conf")
    address = f"https://127.0.0.1:{front}/golf/"
    serve = [ninehole, "serve", f"--port={back}", "--url", address]
    server, trust = start(*serve, cwd=club), {"ignore_https_errors": True}
    teacher = visit(link_of(server), **trust)
    roster = "id,name\n" + "".join(f"s{n},Example Golfer\n" for n in range(12))
    links = make_links(teacher, roster, 12)
    teacher.click("text=Open the contest")
    set_deadline(teacher, minutes=30)

    # A student's link in the teacher's own tab does not end the teacher's session.
    teacher.goto(links[1])
    expect(teacher.locator("#who")).to_contain_text("Example Golfer (2)")
    teacher.click("text=Back to the teacher's page")
    expect(teacher.locator("#counts")).to_contain_text("Golfers: 12")

    # A program is tried on the examples, and on an input of one's own.
    shared = browser.new_context(**trust)
    golfer, par = shared.new_page(), (club / "par/stairs.py").read_text()
    golfer.goto(links[0])
    golfer.select_option("select", "stairs")
    type_in(golfer, "print(input()*2)")
    golfer.click(".try:visible")
    outputs = golfer.locator(".tried:visible .passages div", has_text="output")
    expect(outputs).to_have_count(2)
    assert len({output.bounding_box()["y"] for output in outputs.all()}) == 1
    picture(golfer, "tried")
    golfer.click(".own:visible summary")
    golfer.fill("textarea:visible", "ab")
    golfer.click("text=Run it >> visible=true")
    expect(golfer.locator(".tried:visible")).to_contain_text("abab")
    expect(golfer.locator(".entry")).to_have_count(0)

    # The draft and the link outlast the tab, and a switch to pseudonyms.
    pseudonym = golfer.locator("#who").text_content().split(" is ")[1]
    golfer.close()
    teacher.check("#pseudonyms")
    golfer = shared.new_page()
    golfer.goto(address)
    expect(golfer.locator("#who")).to_have_text(f"You are {pseudonym}")
    expect(golfer.locator(".cm-content")).to_have_text("print(input()*2)")
    other_tab = shared.new_page()
    other_tab.goto(address)
    type_in(other_tab, "newer work")
    expect(golfer.locator(".cm-content")).to_have_text("newer work")
    other_tab.close()
    for code in ["while 1:0", "import absent_package", f"# my first\n{par}", par]:
        type_in(golfer, code)
        golfer.click(".submit")
        expect(golfer.locator(".entry > pre").first).to_have_text(code)
        if code == "while 1:0":
            expect(golfer.locator(".note").first).to_contain_text("stuck on one case")
    expect(golfer.locator(".entries")).to_contain_text("package absent_package")
    for at, link in enumerate(links[1:]):
        headers = {"Authorization": f"Bearer {link.split('#')[1]}"}
        sent = {"question": "stairs", "source": f"#{'x' * at}\n{par}"}
        assert shared.request.post(f"{address}api/entries", headers=headers, data=sent).ok

    board = visit(teacher.get_attribute("#to-board", "href"), **trust, **PROJECTOR)
    expect(board.locator("#clock")).to_have_text(re.compile(r"^2\d:\d\d$"))
    expect(board.locator("[data-hole]:visible tbody tr")).to_have_count(12)
    assert fits(board) and board.evaluate("document.documentElement.scrollHeight") <= 768
    picture(board, "board", whole=False)
    picture(golfer, "classic")

    server.kill()
    server.wait()
    expect(golfer.locator("#trouble")).to_contain_text("cannot be reached")
    time.sleep(1)
    link = link_of(start(*serve, cwd=club))
    expect(golfer.locator("#said")).to_have_text("The server is back.")
    expect(teacher.locator("#trouble")).to_contain_text("printed in the terminal")
    teacher.goto(link)
    teacher.click("text=Close the contest")
    teacher.click("text=Reveal the code")
    expect(teacher.locator("#state")).to_contain_text("is over")
    teacher.set_viewport_size(PHONE["viewport"])
    assert fits(teacher)
    picture(teacher, "teacher-phone")
    board.goto(f"{address}reveal")
    board.click("text=The path")
    expect(board.locator(".revealed details pre")).to_contain_text("my first")
    picture(board, "reveal", whole=False)
    board.set_viewport_size(PHONE["viewport"])
    assert fits(board)
    picture(board, "reveal-phone", whole=False)

    golfer.click("text=Sign out")
    golfer.click("#yes")
    expect(golfer.locator("#trouble")).to_contain_text("Open your personal link")
    assert golfer.evaluate("localStorage.length") == 0
