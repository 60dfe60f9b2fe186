import csv
import json

from epidesk.desk.topics.definitions import find_topic


def test_rank_documents_with_terms_and_labels(cli, tmp_path):
    rows = {"a": "Sweep the floor.", "b": "He paid a bribe.", "c": "Wash the floor.", "d": "Hi."}
    lines = (json.dumps({"id": name, "text": text}) for name, text in rows.items())
    (file := tmp_path / "texts.jsonl").write_text("\n".join(lines))
    (terms := tmp_path / "terms.txt").write_text("brib*\n")
    ranked = cli("rank", file, "--terms", terms, "--json").lines
    assert (ranked[0]["id"], ranked[0]["text"], len(ranked)) == ("b", "He paid a bribe.", 4)
    assert [r["score"] for r in ranked] == sorted((r["score"] for r in ranked), reverse=True)
    (labels := tmp_path / "labels.csv").write_text("ID;Relevant\na;yes\nb;no\nzz;no\n")
    run = cli("rank", file, "--labels", labels, "--json", status=1)
    assert {record["id"] for record in run.lines[:2]} == {"a", "c"}
    assert "labels.csv: row 4: nothing has the id “zz”" in run.err
    assert not (tmp_path / "desk").exists()


def test_a_ranking_of_sentences_can_be_filled_in_and_given_back(cli, tmp_path):
    cues = ["Good morning.", "Never offer a bribe.", "Good morning.", "- Sweep the floor."]
    (file := tmp_path / "talk.srt").write_text(
        "".join(f"{n}\n00:0{n}:00,000 --> 00:0{n}:02,000\n{c}\n\n" for n, c in enumerate(cues, 1))
    )
    sheet = tmp_path / "ranked.csv"
    cli("rank", file, "--sentences", "--term", "brib*", "--output", sheet)
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    assert (rows[0]["text"], rows[0]["file"]) == ("Never offer a bribe.", "talk.srt")
    assert [row["position"] for row in rows if row["repeat_of"]] == ["00:03:00"]
    with sheet.open("w", newline="") as out:
        writer = csv.DictWriter(out, rows[0])
        writer.writeheader()
        writer.writerows(row | {"label": "x" if "Sweep" in row["text"] else ""} for row in rows)
    run = cli("rank", file, "--sentences", "--labels", sheet)
    assert "Sweep the floor" in run.out.splitlines()[1]
    assert "No text is labelled not relevant" in run.err


def test_a_topic_from_the_command_line(cli, desk, courses, item_of, tmp_path):
    cli("topics", "add", "Bribery", "--sentences", "--collection", "courses", "--term", "mayor")
    item = item_of(find_topic(desk, "Bribery"), "mayor")
    cli("topics", "judge", "bribery", item, "relevant", "--note", "=1+1")
    cli("topics", "export", "bribery", tmp_path / "found.csv", "--only", "relevant")
    (row,) = csv.DictReader((tmp_path / "found.csv").read_text("utf-8-sig").splitlines())
    assert "mayor" in row["text"] and (row["file"], row["note"]) == ("course2.xml", "'=1+1")


def test_evaluate(cli, reviewed):
    (figures,) = cli("evaluate", "Bribery", "--json").lines
    assert (figures["relevant"], figures["irrelevant"]) == (6, 6)
    assert figures["auc"] > 0.8 and figures["roc"][-1] == [1, 1]
