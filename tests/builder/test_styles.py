from builder.styles import compact


def test_comments_and_indentation_go_and_strings_stay():
    sheet = """/* The player's
       "name". */
    .name,
      .name b::after {

      content: "/* \\" */" '/* */'; /* Kept. */
    }"""
    assert compact(sheet) == """.name,\n.name b::after {\ncontent: "/* \\" */" '/* */';\n}"""
