"""What surrounds the viewport: menus, bars and docks."""
