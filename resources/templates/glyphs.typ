// Sets each character by itself, so that a PDF/A export names those that no font can draw.
#for character in json(bytes(sys.inputs.characters)) { character + linebreak() }
