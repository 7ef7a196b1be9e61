import json
import subprocess
import tarfile

import pytest

from jacrl import JacrlError
from jacrl.languages.node.toolchain import find_node
from jacrl.library import load_library
from jacrl.library.leaf import MAX_DOC_CHARACTERS, MAX_EXAMPLE_LINES
from jacrl.library.sources.jac import parse_guide_leaves
from jacrl.library.sources.node import read_node_leaves
from jacrl.library.sources.node_types import read_declarations

DECLARATIONS = """
declare module "fs" {
    interface Base { force?: boolean; /** @deprecated */ old?: boolean }
    interface RmOptions extends Base { recursive?: boolean }
    /**
     * Deletes a [thing](https://example.com), like {@link unlink}. A brace } in a comment is text.
     *
     * ```js
     * rmSync("a");
     * ```
     * @since v14
     */
    export function rmSync(path: string): void;
    export function rmSync(path: URL, options: RmOptions): undefined;
    /** Tests a path. @deprecated Use stat. */
    function exists(path: string, callback: () => void): void;
    function exists(path: URL, callback: () => void): void;
    /** Reads a file from the future. */
    function readTomorrow(path: string): string;
    class Dirent {
        /** Says whether it is a file. */
        isFile(): boolean;
        /** Is not for users. */
        private isSocket(): boolean;
    }
}
declare module "node:fs" { export * from "fs"; }
/** @deprecated All of it. */
declare module "querystring" { /** Encodes. */ function escape(text: string): string; }
"""


def write_package(directory, name="@types/node", version=None, text=DECLARATIONS):
    directory.mkdir()
    (directory / "package.json").write_text(
        json.dumps({"name": name, "version": version or f"{find_node().major}.0.0"})
    )
    (directory / "fs.d.ts").write_bytes(text.encode())
    return directory


def test_overloads_are_merged_and_deprecated_private_and_missing_members_are_excluded():
    leaves = {leaf.name: leaf for leaf in read_node_leaves(find_node(), [DECLARATIONS])}
    assert sorted(leaves) == ["fs.Dirent.isFile", "fs.rmSync"]
    rm_leaf = leaves["fs.rmSync"]
    assert rm_leaf.signature == "node:fs rmSync(path: string | URL, options?: { force, recursive }): void | undefined"
    assert rm_leaf.doc == "Deletes a thing, like unlink. A brace } in a comment is text."
    assert rm_leaf.example == 'rmSync("a");'
    assert leaves["fs.Dirent.isFile"].signature == "node:fs dirent.isFile(): boolean"


def test_web_standard_apis_are_included_without_a_comment():
    declarations = """
declare global { function clearTimeout(timeout: number): void; }
declare module "node:timers" { import clearTimeout = globalThis.clearTimeout; }
declare module "node:url" {
    interface URL { port: string; }
    var URL: { prototype: URL; new(url: string): URL; canParse(input: string): boolean; };
    function pathToFileURL(path: string): URL;
}
"""
    assert sorted(leaf.signature for leaf in read_node_leaves(find_node(), [declarations])) == [
        "node:timers clearTimeout(timeout: number): void",
        "node:url URL.canParse(input: string): boolean",
        "node:url new URL(url: string)",
        "node:url url.port: string",
    ]


def test_real_declarations_cover_the_core_modules(node_library):
    names = set(node_library.leaves)
    assert len(names) > 1000
    assert {
        *("fs.rm", "fs/promises.mkdir", "fs/promises.stat", "fs/promises.FileHandle.read", "crypto.randomUUID"),
        *("path.join", "os.tmpdir", "util.promisify", "stream/promises.pipeline", "stream.Readable.from"),
        *("events.once", "events.EventEmitter.on", "buffer.Buffer.concat", "process.cwd", "url.URL"),
    } <= names
    assert not names & {"fs.exists", "crypto.createCipher", "url.parse", "util.isArray", "punycode.encode", "fs.F_OK"}
    assert "crypto.pseudoRandomBytes" not in names  # deprecated, but not marked in its declaration


def test_every_function_and_value_of_a_module_can_be_imported(node_library):
    pairs = [name.split(".") for name in node_library.leaves if name.count(".") == 1 and not name.startswith("idiom.")]
    script = f"{json.dumps(pairs)}.filter(([module, member]) => !(member in require('node:' + module))).join()"
    assert subprocess.run(["node", "-p", script], capture_output=True, text=True).stdout == "\n"


@pytest.mark.parametrize("language", ["jac", "node"])
def test_leaves_respect_the_length_limits(library):
    for leaf in library.leaves.values():
        assert leaf.signature and len(leaf.doc) <= MAX_DOC_CHARACTERS and leaf.example.count("\n") < MAX_EXAMPLE_LINES


def test_directory_tarball_and_crlf_sources_give_the_same_declarations(tmp_path):
    directory = write_package(tmp_path / "node")
    crlf_directory = write_package(tmp_path / "windows", text="\ufeff" + DECLARATIONS.replace("\n", "\r\n"))
    with tarfile.open(tmp_path / "types.tgz", "w:gz") as archive:
        archive.add(directory, "node v20")
    for source in (directory, crlf_directory, tmp_path / "types.tgz"):
        assert read_declarations(find_node(), source) == [DECLARATIONS]


def test_invalid_declarations_are_rejected_with_their_path(tmp_path):
    (tmp_path / "notes.tgz").write_text("not an archive")
    for source, expected_error in [
        (write_package(tmp_path / "old", version="12.0.0"), "12.0.0 is not for Node"),
        (write_package(tmp_path / "other", name="left-pad"), "not the @types/node package"),
        (tmp_path / "absent", "not the @types/node package"),
        (tmp_path / "notes.tgz", "not a tarball"),
    ]:
        with pytest.raises(JacrlError, match=f"{source.name}: .*{expected_error}"):
            read_declarations(find_node(), source)


def test_supplied_declarations_are_cached_and_reused_without_npm(tmp_path, empty_cache, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "node").symlink_to(find_node().executable)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    (tmp_path / "aliases.yaml").write_text("format_version: 1\naliases: {}\n")
    with pytest.raises(JacrlError, match=r"npm is not on the PATH.*--types PATH"):
        load_library("node")
    load_library("node", types=write_package(tmp_path / "types"), aliases=tmp_path / "aliases.yaml")
    leaves = load_library("node", aliases=tmp_path / "aliases.yaml").leaves
    assert "fs.rmSync" in leaves and "path.join" not in leaves


def test_a_guide_gives_a_leaf_for_each_example_and_rule():
    guide = (
        "---\nname: x\n---\n## Loops\n\nThey repeat.\n\n```jac\n# not a heading\nwhile x { }\n```\n\n"
        "- **Use `skip;` to leave.** It ends\n  one ability.\n- No code here.\n\n## See also\n\n- `other-guide`\n"
    )
    assert [tuple(vars(leaf).values()) for leaf in parse_guide_leaves("flow", guide)] == [
        ("flow.loops", "Loops", "They repeat.", "# not a heading\nwhile x { }"),
        ("flow.use-skip-to-leave-it", "Use `skip;` to leave.", "It ends one ability.", ""),
    ]


def test_jac_leaves_come_from_the_installed_stubs_and_guides(jac_library):
    assert jac_library.leaves["builtin.jid"].signature == "jid(obj: object) -> str"
    assert "disengage" in jac_library.leaves["walker-patterns.skip-ends-the-current-ability"].doc
