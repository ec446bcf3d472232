# Views that say nothing of where the wearer was or what they did. Model-written.
sky:
  - an empty blue sky
  - a grey cloudy sky and nothing else
  - the sun glaring in the sky
  - treetops against the sky, seen from below
  - the corner of a roof against the sky
  - a lamp post against the sky
ceiling:
  - a plain white ceiling
  - a ceiling lamp seen from below
  - the corner of a ceiling and a bare wall
  - ceiling tiles with fluorescent lights
anywhere:
  - a completely black image
  - a very dark, underexposed, noisy image
  - a washed-out, overexposed white image
  - an abstract blur of motion
  - an out-of-focus smear of colour
  - a finger covering the lens
  - a blurry close-up of fabric covering the lens
  - a blurry close-up of hair and skin
  - a close-up of a sleeve
  - a bare painted wall
  - a bare floor
  - the underside of a table
  - the inside of a dark bag
  - a blurry close-up of an arm
