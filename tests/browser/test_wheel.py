import subprocess
import sys
from zipfile import ZipFile

from builder.steps import CACHE, NODE_MODULES, ROOT
from web.py.i18n.language import LANGUAGES


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *arguments, "--no-deps", "--no-index"], check=True)


def git_url(folder):
    """A repository of the checkout as it stands. Links to its downloads keep the build offline."""

    def git(*arguments):
        author = ["-c", "user.name=test", "-c", "user.email=test@caro.example"]
        subprocess.run(["git", "-C", folder, *author, *arguments], check=True)

    folder.mkdir()
    git("init", "--quiet")
    git(f"--work-tree={ROOT}", "add", "--all")
    for downloads in (CACHE, NODE_MODULES):
        (folder / downloads.name).symlink_to(downloads)
        git("add", "--force", downloads.name)
    git("commit", "--quiet", "--no-verify", "--no-gpg-sign", "--message=Caro")
    return f"git+{folder.as_uri()}"


def test_a_wheel_from_a_git_url_carries_the_site_and_plays_outside_the_checkout(visit, tmp_path):
    # The two halves of `pip install URL`, so that one build of the site serves to test both ways.
    pip("wheel", git_url(tmp_path / "source"), "--no-build-isolation", "--wheel-dir", tmp_path)
    (wheel,) = tmp_path.glob("caro-*.whl")
    catalogues = {name.rpartition("/")[2] for name in ZipFile(wheel).namelist() if ".mo" in name}
    assert catalogues >= {f"{code}.mo.wasm" for code in LANGUAGES}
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
