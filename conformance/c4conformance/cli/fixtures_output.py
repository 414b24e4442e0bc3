"""Make the sets of `c4spec fixtures`, and deliver them: to a folder, a pipe or the screen."""

import sys
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import click
from msgspec.structs import replace

from c4conformance.case import write_case
from c4conformance.cli.fixtures_flags import FixtureFlags
from c4conformance.present.reports.progress import progress
from c4conformance.store.documents import MAX_FILE_BYTES
from c4conformance.store.fixtures import folder as folders
from c4conformance.store.fixtures.encodings import SUFFIXES, Encoding
from c4conformance.store.fixtures.folder import Manifest, Recipe
from c4conformance.store.fixtures.picking import NoCaseError, pick, restore
from c4conformance.store.fixtures.reading import load_cases
from c4conformance.store.fixtures.stored import KeptGame, Picked
from c4conformance.text import counted, printable
from c4reference.edition import Edition
from c4reference.errors import InputError
from c4reference.files import read_utf8
from c4reference.spec.loader import edition_names as shipped_names
from c4reference.version import VERSION

_NAME_OR_REPLACE = "Nothing was written. Add --name NAME to write beside it, or --replace."


def recipes_of(
    manifest: Manifest, folder: Path, editions: Mapping[str, Edition], only: Container[str]
) -> dict[str, Recipe]:
    """Return the recipes of the sets in `only`. Games not in the manifest are read from files."""
    recipes = {recipe.set: recipe for recipe in manifest.sets if recipe.set in only}
    in_manifest = set(recipes)
    formats = {suffix: name for name, suffix in SUFFIXES.items()}
    # A set's first file has no number, and so has the shortest name.
    for file in sorted(manifest.files, key=lambda file: (len(file.name), file.name)):
        if not file.edition or file.set not in only or file.set in in_manifest:
            continue
        path, form = folder / file.name, formats.get(Path(file.set).suffix, "json")
        if not path.exists():
            hint = "The manifest does not hold its games. Put the file back."
            raise InputError("this file is missing", hint, str(path))
        recipe = recipes.get(file.set, Recipe(file.set, file.edition, form))
        games = list(recipe.games)
        for loaded in load_cases(read_utf8(path, MAX_FILE_BYTES), str(path), editions):
            case = loaded.games[-1]
            games.append(KeptGame(case.source, write_case(case), description=loaded.description))
        recipes[file.set] = replace(recipe, games=tuple(games))
    return recipes


class Delivery:
    """A delivery makes the sets of one run, and puts them where the flags say."""

    def __init__(self, flags: FixtureFlags, editions: Mapping[str, Edition]) -> None:
        self.flags, self.editions = flags, editions
        self.old: dict[str, Recipe] = {}
        """These are the sets that the folder had before the run."""
        self.empty: dict[str, NoCaseError] = {}
        """This has the error of each edition for which the selection matches no game."""

    def write_sets(self, recipes: Sequence[Recipe]) -> None:
        first, flags = recipes[0], self.flags
        if flags.folder:
            self._to_folder(flags.folder, recipes)
        elif flags.is_piped:  # All the sets go in one document, once it is whole.
            encoding, encoded = Encoding(first.format, first.dialect), []
            if any(Encoding(other.format, other.dialect) != encoding for other in recipes):
                cause = "the sets differ in format, so they cannot share standard output"
                raise InputError(cause, "Write to a folder, or choose with --edition.")
            for _, cases in self._sets(recipes):
                encoded += [encoding.case(case.fixture) for case in cases]
            sys.stdout.buffer.write(encoding.file(encoded))
            sys.stdout.flush()
        elif flags.has_position:
            for _, cases in self._sets(recipes):
                for case in list(cases):
                    click.echo(f"\n{case.kept.game}\n  {case.fixture.description}")
        else:
            hint = "Name a folder with --out DIR, or --out -."
            raise InputError("there is nowhere to write", hint)
        if (
            flags.next
            and first.selection
            and first.selection.table
            and not first.selection.refusals
        ):
            note = "A table has only the legal moves, unless its dialect has table.refusals."
            click.echo(note, err=True)

    def _sets(self, recipes: Sequence[Recipe]) -> Iterator[tuple[Recipe, Iterator[Picked]]]:
        """Yield each recipe with its cases. It is an error only if no edition has any."""
        for recipe in recipes:
            yield recipe, self._cases_with_progress(recipe)
        if len(self.empty) == len(recipes):
            raise self.empty.get("classic") or self.empty[recipes[0].edition]
        for edition, error in self.empty.items():
            click.echo(printable(f"{edition}: {error.cause}.", 2000), err=True)

    def _cases_with_progress(self, recipe: Recipe) -> Iterator[Picked]:
        """Yield a set's cases. Raise if the set would lose games that cannot be picked again."""
        old, lost = self.old.get(recipe.set), set()
        if old and old.picked_by != VERSION and not self.flags.replace:
            lost = {kept.game for kept in old.games}
        try:
            with progress("cases") as update:
                for number, case in enumerate(self._cases(recipe), 1):
                    update(recipe.edition, number, self.flags.count or 0)
                    lost.discard(case.kept.game)
                    yield case
        except NoCaseError as error:
            self.empty[recipe.edition] = error
            return
        if lost and self.flags.folder and (recipe.games or recipe.selection):
            cause = f"this would drop {counted(len(lost), 'game')} from a set that was topped up, "
            cause += "or that another release chose"
            raise InputError(cause, _NAME_OR_REPLACE, str(self.flags.folder / recipe.set))

    def _cases(self, recipe: Recipe) -> Iterator[Picked]:
        """Yield the recipe's stored games and any top-up, or pick new games if it has none."""
        edition, selection, games = self.editions[recipe.edition], recipe.selection, recipe.games
        others, top_up = [self.editions[name] for name in shipped_names()], self.flags.top_up
        yield from restore(edition, selection, games)
        if selection and not games:
            yield from pick(edition, selection, others)
        elif selection and top_up and (selection.extends_position or not selection.position):
            seed = selection.seed + len(games)  # The same seed would repeat the old games.
            top_up_selection = replace(selection, seed=seed, count=top_up, most_bytes=None)
            with suppress(NoCaseError):
                yield from pick(edition, top_up_selection, others, games)

    def _to_folder(self, folder: Path, recipes: Sequence[Recipe]) -> None:
        """Write the sets in place of those that have their names, and say what changed."""
        folders.check_folder(folder, recipes)
        manifest, names = folders.manifest_in(folder), {recipe.set for recipe in recipes}
        present = {file.set for file in manifest.files if (folder / file.name).exists()}
        self.old = {recipe.set: recipe for recipe in manifest.sets}
        try:
            self.old |= recipes_of(manifest, folder, self.editions, names & present)
        except InputError:  # A set of 0.1.0 may no longer load, if the user's edition has changed.
            if not self.flags.replace:
                raise
        plans = [self._plan(recipe, folder / recipe.set) for recipe in recipes]
        files = folders.write_sets(folder, self._sets(plans))

        for file in files:
            path = folder / file.name
            amounts = f"{counted(file.cases, 'case')}, {counted(file.steps, 'step')}"
            click.echo(f"{printable(str(path))}: {amounts}, {path.stat().st_size / 1000:,.0f} kB")
        new = {recipe.set: recipe for recipe in folders.manifest_in(folder).sets}
        written = {file.set for file in files}
        for plan in plans:
            if plan.set in written and (change := self._describe_change(plan, new[plan.set])):
                click.echo(f"{printable(str(folder / plan.set))}: {change}")

    def _plan(self, new: Recipe, path: Path) -> Recipe:
        """Return the recipe, with any games that it keeps from the folder's set of that name."""
        old, flags = self.old.get(new.set), self.flags
        if old is None and flags.top_up and not new.games:
            raise InputError("there is no such set to top up", "Leave out --top-up.", str(path))
        if old and not flags.replace:
            if old.selection and new.selection and not new.selection.admits_the_same(old.selection):
                raise InputError("this holds another selection", _NAME_OR_REPLACE, str(path))
            # Whoever is writing an edition expects its fixtures to follow each change.
            is_repeated = new.selection == old.selection and new.edition in shipped_names()
            if not new.games and (flags.top_up or is_repeated):
                new = replace(new, games=old.games, picked_by=old.picked_by)
        if flags.top_up:
            return replace(new, picked_by=None)
        return new if new.games else replace(new, picked_by=VERSION)

    def _describe_change(self, plan: Recipe, new: Recipe) -> str | None:
        """Say how the set that was written differs from the one that it replaced."""
        games = {kept.game for kept in new.games}
        earlier = self.old[plan.set].games if plan.set in self.old else ()
        if lost := sum(kept.game not in games for kept in earlier):
            gone = f"Of its {counted(len(earlier), 'game')}, {lost:,} are gone."
            return f"replaced the earlier set. {gone}"
        if self.flags.top_up:
            added = len(new.games) - len(plan.games)
            shortfall = "" if added == self.flags.top_up else " No more were found."
            return f"kept {counted(len(plan.games), 'game')}, and added {added:,}.{shortfall}"
        if plan.games and not self.flags.manifest:
            return "kept the games in the manifest. --replace picks afresh."
        return None
