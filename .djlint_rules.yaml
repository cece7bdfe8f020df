- rule:
    name: U001
    message: Over 120 characters. Write an element to a line, or name a part.
    flags: re.MULTILINE
    patterns:
      - ^.{121,}$
