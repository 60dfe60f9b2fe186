"""What the keys of JSON records and the headings of tables call a document's fields.

Names are in lower case without spaces or punctuation; the first that a record fills is used.
"""

FIELD_NAMES = {
    "id": ("id", "documentid", "docid", "articleid", "recordid", "pmid", "pubmedid", "nctnumber"),
    "title": (
        *("title", "headline", "articletitle", "documenttitle", "primarytitle", "studytitle"),
        *("titel", "titre", "título", "titulo", "überschrift"),
    ),
    "text": (
        *("text", "fulltext", "maintext", "body", "content", "abstract", "abstractnote"),
        *("briefsummary", "summary", "description", "sentence", "texte", "texto", "inhalt"),
    ),
    "published": (
        *("published", "publicationdate", "datepublished", "publisheddate", "publishedat"),
        *("pubdate", "dateofpublication", "date", "datum", "fecha", "firstposted"),
        *("publicationyear", "year"),
    ),
    "url": ("url", "link", "studyurl", "sourceurl", "lien", "enlace"),
}
