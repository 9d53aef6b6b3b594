"""The table's own words. Those for a game's pieces are in that game's `book/tabletop/`."""

from enum import Enum

from rulespec.core.language import N_, _


class Say(Enum):
    """Call a member, with any values for its braces, to get it in the page's language."""

    def __call__(self, **values: object) -> str:
        return _(self.value, **values)

    OPEN_ON_THE_TABLE = N_("Open on the table")
    LOADING = N_("Loading the rules. This takes about 7 MB, the first time only.")
    STARTING = N_("Starting the rules…")
    CANNOT_LOAD = N_(
        "The table could not be loaded. It needs JavaScript, WebAssembly and, for the first "
        "visit, a connection to this site. The rulebook works without it."
    )
    RETRY = N_("Try again")
    FAULT = N_("Something went wrong in the table itself, and nothing has changed.")
    COPIED = N_("Copied.")
    NOT_COPIED = N_("This browser would not copy it. Select the text and copy it yourself.")
    OFFLINE = N_("This table now works without a connection.")

    TRY = N_("Try a move")
    SCORE = N_("Score a table")
    PLAY = N_("Play a game")

    PLAYERS = N_("Players")
    OPTIONS = N_("Options")
    OPEN_EDITION = N_("Use your own edition file")
    EDITION = N_("Edition: {name}")
    STANDARD_EDITION = N_("Use the built-in edition")
    PERSON = N_("a person")
    COMPUTER = N_("the computer ({policy})")
    DEAL = N_("Deal")
    NEW_GAME = N_("New game")
    CARDS_SHOWN = N_("Cards shown")
    EVERYONES = N_("everyone's")
    DROPPED = N_("What no longer fits has been taken off the table.")

    LAID_OUT = N_("Done: try a move")
    LAY_OUT = N_("Change the position")
    WHICH_MOVE = N_("Which move?")
    MARKED = N_("What is legal is marked. Tap anything else to see why not.")
    LEGAL = N_("legal")
    CHANGED = N_("just changed")
    PASS_THE_DEVICE = N_("Hands are hidden. Pass the device to the next player.")
    UNCOVER = N_("I am {seat}: show my hand")
    THINKING = N_("The computer is playing…")
    TYPE_A_MOVE = N_("Type a move")
    NOT_YOUR_SEAT = N_("You can only move for the player whose hand is shown.")
    TRY_IT = N_("Try it")
    UNDO = N_("Undo")
    REDO = N_("Redo")
    BACK = N_("Previous")
    NEXT = N_("Next")
    MOVE_COUNT = N_("Move {at} of {count}")

    YES = N_("Yes.")
    NO = N_("No.")
    FOLLOWS = N_("What follows")
    LATER = N_("When it takes effect")
    ANOTHER = N_("Try another")
    GO_ON = N_("Go on from here")
    IMPOSSIBLE = N_("That cannot be.")
    WINS = N_("{seat} wins.")
    SHARE_THE_WIN = N_("{seats} share the win.")
    NOBODY_WINS = N_("Nobody wins.")
    SCORING = N_("How it is scored")
    STORY = N_("The latest moves")
    HAS_MOVED = N_("{seat} has moved.")

    KEEP = N_("Share, save or open")
    COPY_LINK = N_("Copy the link")
    SHOW_RECORD = N_("Show the record")
    SAVE = N_("Save as a file")
    RECORD = N_("The record")
    GIVES_AWAY = N_("The link and the record hold every card, the hidden ones too.")
    PASTE = N_("Paste a record or a saved position")
    OPEN_PASTED = N_("Open it")
    OPEN_FILE = N_("Or open its file")
    ONLY_FOR_THE_TABLE = N_("A position with no deal. Paste it on the table to open it.")
    DAMAGED = N_("This link is damaged or cut short. Ask for it again; here is a new table.")
    CANNOT_OPEN = N_("That cannot be opened.")
    CANNOT_READ = N_("That cannot be read.")
    OTHER_GAME = N_("This is not for {title}.")
    TOO_LONG = N_("The table takes at most {count} moves.")
    TOO_LARGE = N_("This is too large to be kept in a link.")
    NO_TABLETOP = N_("A position of this game cannot be laid out.")
    TWICE = N_("{key} is given twice.")
    NEEDS_EDITION = N_("It was played with the edition {name}: choose that edition's file first.")


_POLICIES = {
    "random": N_("plays at random"),
    "fill": N_("fills the board"),
    "build": N_("builds"),
    "combine": N_("seeks combinations"),
    "attack": N_("attacks"),
}


def computer(policy: str) -> str:
    """A policy that we have no words for goes by its name."""
    return Say.COMPUTER(policy=_(_POLICIES[policy]) if policy in _POLICIES else policy)
