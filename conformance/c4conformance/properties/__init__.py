"""Properties say what must hold of any game. They judge replies without the reference.

They can therefore check the reference too. A property never imports the mechanics, and reads only
settings, actions and reported states. Each family adds more in `families/NAME/properties.py`.
"""
