"""Makes the README's picture: `python -m tools.screenshot`."""

from io import BytesIO
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from tests.support.browser import ROOT, Tab, chromium, running_demo

PICTURE = ROOT / "docs" / "demo.png"
MARGIN = 20


def board_in_mid_play():
    with TemporaryDirectory() as folder, running_demo(folder) as demo, chromium() as browser:
        tab = Tab(browser, demo.url, height=844, scale=2)
        # It is still Alice's turn after these, so no friend moves while the picture is taken.
        for move in ("Split", "Stand"):
            tab.press(move)
        tab.page.mouse.move(0, 0)
        tab.page.evaluate("document.activeElement.blur()")
        embed = tab.board.locator(".embed-card").bounding_box()
        button = tab.button("Join").bounding_box()
        clip = embed | {"height": button["y"] + button["height"] - embed["y"]}
        return Image.open(BytesIO(tab.page.screenshot(clip=clip))).convert("RGB")


def main():
    board = board_in_mid_play()
    background = board.getpixel((board.width - 1, board.height - 1))
    ImageOps.expand(board, MARGIN, background).save(PICTURE, optimize=True)
    print(f"{PICTURE}: {PICTURE.stat().st_size // 1024} KiB")


if __name__ == "__main__":
    main()
