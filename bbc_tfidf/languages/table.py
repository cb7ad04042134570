"""The languages, a row for each. Of those that share a script, the first is taken when nothing else tells."""

from bbc_tfidf.base.errors import unknown
from bbc_tfidf.languages.english import ENGLISH
from bbc_tfidf.languages.language import Language

AUTO = "auto"


def _without(first: str, last: str) -> dict[str, str]:
    return {chr(mark): "" for mark in range(ord(first), ord(last) + 1)}


DOTLESS = {"I\u0307": "i", "I": "ı", "İ": "i"}
ARABIC_MARKS = _without("\u064b", "\u0652") | {"\u0640": ""}
HEBREW_POINTS = _without("\u05b0", "\u05bc") | _without("\u05c1", "\u05c2") | {"\u05bf": ""}
# Greek capitals are written with no accent, so taking it off is a rule of case.
TONOS = dict(zip("άέήίόύώΐΰΆΈΉΊΌΎΏ", "αεηιουωϊϋΑΕΗΙΟΥΩ", strict=True)) | {"\u0301": ""}

LANGUAGES = {
    language.code: language
    for language in [
        ENGLISH,
        Language("af", "Afrikaans"),
        Language("am", "Amharic", "Ethiopic"),
        Language("ar", "Arabic", "Arabic", letters=ARABIC_MARKS),
        Language("az", "Azerbaijani", letters=DOTLESS),
        Language("bn", "Bengali", "Bengali"),
        Language("br", "Breton"),
        Language(
            "ca",
            "Catalan",
            elision="[dlmnst]'",
            ending="'(?:l|ls|m|n|ns|s|t|hi|ho)|-(?:se|ne|hi|ho|l[aoi]s?)",
        ),
        Language("cs", "Czech", has_ordinal_dots=True),
        Language("cy", "Welsh", ending="'(?:r|n|i|u|w|m|ch)"),
        Language("da", "Danish", has_ordinal_dots=True),
        Language("de", "German", nouns_have_capitals=True, has_ordinal_dots=True),
        Language("el", "Greek", "Greek", letters=TONOS, stops=";"),
        Language("eo", "Esperanto"),
        Language("es", "Spanish"),
        Language("et", "Estonian", has_ordinal_dots=True),
        Language("eu", "Basque"),
        Language("fa", "Persian", "Arabic", letters=ARABIC_MARKS | {"ي": "ی", "ك": "ک"}),
        Language("fi", "Finnish", has_ordinal_dots=True),
        Language(
            "fr",
            "French",
            elision="(?:[cdjlmnst]|(?:jus|lors|puis|quoi|quel)?qu)'",
            ending="(?:-t)?-(?:ils?|elles?|on)|(?<!rendez)-(?:je|tu|[nv]ous|[mt]oi|ce|ci|là|y|en|les?|lui)",
        ),
        Language("ga", "Irish", elision="[bdm]'|[hnt]-|(?-i:[hnt](?=[AEIOUÁÉÍÓÚ]))"),
        Language("gl", "Galician"),
        Language("gu", "Gujarati", "Gujarati"),
        Language("ha", "Hausa"),
        Language("he", "Hebrew", "Hebrew", letters=HEBREW_POINTS),
        Language("hi", "Hindi", "Devanagari", letters={"\u0901": "\u0902"}),
        Language("hr", "Croatian", stemmed_as="Serbian", has_ordinal_dots=True),
        Language("hu", "Hungarian", has_ordinal_dots=True),
        Language("hy", "Armenian", "Armenian"),
        Language("id", "Indonesian"),
        Language(
            "it",
            "Italian",
            elision="(?:[cdlmnstv]|(?:a|da|de|ne|su|co|que)ll|un|quest|(?:ness|ciasc|qualc)un)'",
        ),
        Language("zh", "Chinese", "Han", scraps="^第?[〇零一二两兩三四五六七八九十]+[条條个個]?$"),
        # The word splitter cuts the endings of verbs into one or two hiragana.
        Language("ja", "Japanese", "Han", scraps="^[ぁ-ゟ]{1,2}$"),
        Language("is", "Icelandic", has_ordinal_dots=True),
        Language("ka", "Georgian", "Georgian"),
        Language("kn", "Kannada", "Kannada"),
        Language("km", "Khmer", "Khmer"),
        Language("ko", "Korean", "Hangul"),
        Language("ku", "Kurdish", "Arabic"),
        Language("la", "Latin"),
        Language("lo", "Lao", "Lao"),
        Language("lt", "Lithuanian"),
        Language("lv", "Latvian", has_ordinal_dots=True),
        Language("ml", "Malayalam", "Malayalam"),
        Language("mr", "Marathi", "Devanagari"),
        Language("ms", "Malay"),
        Language("my", "Burmese", "Myanmar"),
        Language("ne", "Nepali", "Devanagari"),
        Language("nl", "Dutch"),
        Language("no", "Norwegian", has_ordinal_dots=True),
        Language("pa", "Punjabi", "Gurmukhi"),
        Language("pl", "Polish", has_ordinal_dots=True),
        Language("pt", "Portuguese", elision="d'", ending="-(?:se|me|te|[nv]os|lhes?|l?[oa]s?)"),
        Language("ro", "Romanian", letters={"ş": "ș", "ţ": "ț", "Ş": "Ș", "Ţ": "Ț"}),
        Language("ru", "Russian", "Cyrillic", letters={"ё": "е", "Ё": "Е", "\u0301": ""}),
        Language("be", "Belarusian", "Cyrillic"),
        Language("bg", "Bulgarian", "Cyrillic"),
        Language("kk", "Kazakh", "Cyrillic"),
        Language("mk", "Macedonian", "Cyrillic"),
        Language("si", "Sinhala", "Sinhala"),
        Language("sk", "Slovak", has_ordinal_dots=True),
        Language("sl", "Slovene", has_ordinal_dots=True),
        Language("so", "Somali"),
        Language("sq", "Albanian"),
        Language("sr", "Serbian", "Cyrillic", has_ordinal_dots=True),
        Language("st", "Sesotho"),
        Language("sv", "Swedish"),
        Language("sw", "Swahili"),
        Language("ta", "Tamil", "Tamil"),
        Language("te", "Telugu", "Telugu"),
        Language("tg", "Tajik", "Cyrillic"),
        Language("th", "Thai", "Thai"),
        Language("tl", "Tagalog"),
        Language(
            "tr",
            "Turkish",
            has_ordinal_dots=True,
            letters=DOTLESS | {"â": "a", "î": "i", "û": "u"},
            ending=r"(?<=\w\w)'\w+",
        ),
        Language("uk", "Ukrainian", "Cyrillic"),
        Language("ur", "Urdu", "Arabic"),
        Language("vi", "Vietnamese"),
        Language("yi", "Yiddish", "Hebrew", letters=HEBREW_POINTS | {"װ": "וו", "ױ": "וי", "ײ": "יי"}),
        Language("yo", "Yoruba"),
        Language("zu", "Zulu"),
    ]
}
CODES = (
    {AUTO: AUTO, "nb": "no", "nn": "no", "slovenian": "sl", "farsi": "fa"}
    | {language.name.lower(): code for code, language in LANGUAGES.items()}
    | {code: code for code in LANGUAGES}
)


def language_code(name: object) -> str:
    """The two-letter code of a language, or "auto".

    >>> language_code("French"), language_code("pt-BR")
    ('fr', 'pt')
    """
    key = name.strip().lower().replace("_", "-").partition("-")[0] if isinstance(name, str) else None
    if key not in CODES:
        raise unknown("language", name, CODES)
    return CODES[key]
