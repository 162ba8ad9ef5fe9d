"""The console's icon, a die that shows a one, as a picture that PyInstaller can convert."""

from pathlib import Path

from PIL import Image, ImageDraw


def draw_icon(file: Path) -> str:
    icon = Image.new("RGBA", (1024, 1024))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((128, 128, 896, 896), radius=192, fill="#b3382c")
    pen.circle((512, 512), radius=115, fill="white")
    icon.rotate(-12, Image.Resampling.BICUBIC).save(file)
    return str(file)
