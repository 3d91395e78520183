"""Every setting, declared once. The file format, the forms and the reference are derived from these classes."""
