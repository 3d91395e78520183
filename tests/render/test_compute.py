from pathlib import Path

from systems import not_on_windows


@not_on_windows("under Wine, a child process cannot ask Mesa for a later OpenGL than its parent has")
def test_compute_shaders_fill_as_fragment_shaders_do(run):
    script = Path(__file__).with_name("filling_by_compute.py")
    result = run(program=(script,), MESA_GL_VERSION_OVERRIDE="4.5", MESA_GLSL_VERSION_OVERRIDE="450")
    assert result.returncode == 0, result.stderr
    assert [float(share) > 0.99 for share in result.stdout.split()] == [True, True], result.stdout
