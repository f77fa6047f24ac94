import subprocess
import sys
from zipfile import ZipFile

from builder.steps import ROOT
from web.py.language import LANGUAGES


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *arguments, "--no-deps", "--no-index"], check=True)


def test_a_wheel_carries_the_site_and_plays_outside_the_checkout(visit, tmp_path):
    pip("wheel", ROOT, "--no-build-isolation", "--wheel-dir", tmp_path)
    (wheel,) = tmp_path.glob("caro-*.whl")
    catalogues = {name.rpartition("/")[2] for name in ZipFile(wheel).namelist() if ".mo" in name}
    assert catalogues >= {f"{code}.mo" for code in LANGUAGES}
    installed = tmp_path / "installed"
    pip("install", wheel, "--target", installed)
    # Tells this copy of the site from the checkout's.
    (installed / "backend/site/mark.txt").write_text("from the wheel")

    command = [installed / "bin/caro", "serve", "--port", "0"]
    env = {"PYTHONPATH": str(installed), "CARO_DATA": str(tmp_path / "data")}
    with subprocess.Popen(
        command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = server.stdout.readline().split()[-1]
            player = visit(f"{address}?lang=lo&level=12")
            assert player.page.request.get(f"{address}mark.txt").text() == "from the wheel"
            player.play("h8")
            player.sees_stones(2)
        finally:
            server.terminate()
