"""FBX, through ufbx in a child process."""
