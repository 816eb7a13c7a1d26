import io

import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from coursepath_learning.concepts.archives import archive, matrix_arrays, matrix_from, unarchive
from coursepath_learning.concepts.arrays import dense, gram
from coursepath_learning.concepts.categories import Categories
from coursepath_learning.concepts.representation import ConceptSpace, text_digests
from coursepath_learning.concepts.sparse_codes import SparseCodes
from coursepath_learning.concepts.terms import Text, phrases, stems
from coursepath_learning.concepts.vocabulary import Vocabulary
from coursepath_learning.concepts.words import Words

TEXTS = [
    Text("Linear Algebra", "Students study matrices, vector spaces and eigenvalues."),
    Text("Advanced Linear Algebra", "Topics include vector spaces, eigenvalues and tensors."),
    Text("Cell Biology", "An introduction to membranes, proteins and the genome."),
    Text("Genetics", "This course covers the genome, proteins and heredity."),
]
TAXONOMY = {"Mathematics": "Matrices, algebra and vector spaces.", "Life Sciences": "Cells, proteins and the genome."}
ENCODERS = [lambda: Words.fit(TEXTS), lambda: Categories.fit(TAXONOMY), lambda: SparseCodes.fit(TEXTS)]


@pytest.fixture(params=ENCODERS, ids=["words", "categories", "sparse"])
def encoder(request):
    return request.param()


def test_rows_have_unit_length_and_related_courses_are_nearer(encoder):
    vectors = encoder.encode(TEXTS[:4])
    similarity = gram(vectors, vectors)
    assert vectors.shape[1] == len(encoder.names)
    assert np.diag(similarity) == pytest.approx(1, abs=1e-4)
    assert min(similarity[0, 1], similarity[2, 3]) > similarity[0, 2] + 0.1


def test_unknown_text_has_no_concepts(encoder):
    assert not dense(encoder.encode([Text("", ""), Text("Zymurgy", "…")])).any()


def test_an_encoder_survives_being_stored(encoder):
    restored = type(encoder).from_arrays(unarchive(archive(encoder.arrays())))
    assert restored.names == encoder.names
    assert dense(restored.encode(TEXTS)) == pytest.approx(dense(encoder.encode(TEXTS)))


def test_a_space_mixes_stored_and_new_texts_in_order(encoder):
    space = ConceptSpace(encoder, text_digests(TEXTS[:2]), encoder.encode(TEXTS[:2]))
    asked = [TEXTS[3], TEXTS[1], TEXTS[2], TEXTS[0]]
    assert dense(space.encode(asked)) == pytest.approx(dense(encoder.encode(asked)), abs=1e-5)


def test_concepts_are_phrases_as_spelled_and_not_boilerplate_or_fragments():
    names = set(Words.fit(TEXTS).names)
    assert {"linear algebra", "vector spaces", "genetics"} <= names
    assert not names & {"students", "topics", "introduction", "course", "linear", "vector"}


def test_sentences_about_enrolment_hold_no_concepts():
    text = Text("Optics", "Lenses, but not limited to thin lenses. Limited to the Vista cohort.")
    assert set(Words.fit([text]).names) - {""} == {"optics", "lenses", "thin lenses"}


def test_a_course_falls_in_the_category_that_it_resembles():
    categories = Categories.fit(TAXONOMY)
    assert categories.names[dense(categories.encode([TEXTS[3]])).argmax()] == "Life Sciences"


def test_phrases_stop_at_punctuation_but_not_at_hyphens():
    assert set(phrases("C++, object-oriented; Bayes's theorems")) == {
        *("c++", "object", "oriented", "bayes", "theorem"),
        *("object oriented", "bayes theorem"),
    }


def test_stems_join_forms_of_a_word_in_english_and_turkish():
    assert stems("Statistical İstatistik") == stems("statistics istatistiksel")


def test_tf_idf_agrees_with_scikit_learn():
    documents = [phrases(f"{text.title} {text.title}. {text.description}") for text in TEXTS[:4]]
    expected = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit_transform(documents).toarray()
    assert dense(Vocabulary.fit(documents).vectors(documents)) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("save", "array", "cause"),
    [(np.savez, np.array([{}]), "[Pp]ickle"), (np.savez_compressed, np.zeros(100_000), "compressed")],
)
def test_archives_with_pickles_or_compression_are_refused(save, array, cause):
    save(file := io.BytesIO(), array=array)
    with pytest.raises(ValueError, match=cause):
        unarchive(file.getvalue())


def test_a_matrix_with_indices_out_of_range_is_refused():
    arrays = matrix_arrays(sparse.eye_array(2, format="csr")) | {"indices": np.array([0, 7])}
    with pytest.raises(ValueError, match="indices"):
        matrix_from(arrays)
