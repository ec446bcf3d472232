# Model-written and model-labelled, from the photos of the five Egoshots days, without sight of the code that answers.
# This half is for development.
# They are asked of the library that family.yaml describes. The first event given must overlap a span of `at`, and the
# answer must match every expression of `says`, in any case.
- ask: "Did I see ines on saturday"
  today: "2015-05-12"
  outcome: found
  at: [2015-05-09 10:50 to 2015-05-10 00:52]
  says: ['In[eé]s']
- ask: "Show me the kites."
  today: "2015-05-19"
  outcome: found
  at: [2015-05-17 13:44 to 2015-05-17 14:43]
- ask: "wen was i at the supermarkt"
  today: "2015-05-22"
  outcome: found
  at:
    - 2015-05-17 15:27 to 2015-05-17 15:30
    - 2015-05-17 17:51 to 2015-05-17 17:56
  says: ['Sunday|17(th)? May|May 17|the 17th']
- ask: "who did i have dinner with sunday"
  today: "2015-05-19"
  outcome: found
  at:
    - 2015-05-17 21:25 to 2015-05-17 23:35
    - 2015-05-17 15:45 to 2015-05-17 16:51
  says: ['Mateo']
- ask: "Has Mum had her supper today?"
  today: "2015-05-17"
  outcome: found
  at: [2015-05-17 21:25 to 2015-05-17 23:35]
  says: ['check']
- ask: "Did I do any shopping yesterday?"
  today: "2015-05-18"
  outcome: found
  at:
    - 2015-05-17 15:27 to 2015-05-17 15:30
    - 2015-05-17 17:51 to 2015-05-17 17:56
- ask: "Who was at the beach with me?"
  today: "2015-05-21"
  outcome: found
  at: [2015-05-17 13:21 to 2015-05-17 14:44]
  says: ['Mateo']
- ask: "when did i see the florbix"
  today: "2015-05-13"
  outcome: not_seen
- ask: "Did I leave the cooker on?"
  today: "2015-05-12"
  outcome: not_seen
  says: ['check']
- ask: "Did I have a glass of wine last night?"
  today: "2015-05-18"
  outcome: found
  at: [2015-05-17 21:25 to 2015-05-17 23:35]
- ask: "what did i do yesterday"
  today: "2015-05-12"
  outcome: no_photos
- ask: "What did I eat on Tuesday?"
  today: "2015-05-15"
  outcome: found
  at: [2015-05-12 12:33 to 2015-05-12 12:48]
- ask: "Was Joost there last night?"
  today: "2015-05-18"
  outcome: found
  at: [2015-05-17 21:25 to 2015-05-17 23:35]
  says: ['Joost']
- ask: "Who did I see on the 20th?"
  today: "2015-05-23"
  outcome: no_photos
- ask: "What did I do yesterday?"
  today: "2015-05-18"
  outcome: found
  at: [2015-05-17 04:00 to 2015-05-18 03:59]
- ask: "Wasn't there a rainbow one day?"
  today: "2015-05-22"
  outcome: found
  at: [2015-05-09 19:20 to 2015-05-09 19:24]
- ask: "Was Mum on a train yesterday?"
  today: "2015-05-18"
  outcome: not_seen
- ask: "what did i do last nite"
  today: "2015-05-09"
  outcome: found
  at: [2015-05-08 20:15 to 2015-05-08 20:36]
- ask: "hello dear"
  today: "2015-05-13"
  outcome: not_understood
- ask: "When did I last see my daughter?"
  today: "2015-05-29"
  outcome: found
  at: [2015-05-17 21:25 to 2015-05-17 23:35]
  says: ['Sunday|17(th)? May|May 17|the 17th', 'In[eé]s|daughter']
- ask: "Where did I have lunch with my daughter on Saturday?"
  today: "2015-05-14"
  outcome: found
  at: [2015-05-09 13:56 to 2015-05-09 14:56]
  says: ['brewery']
- ask: "Did Mum go to the pub on Friday?"
  today: "2015-05-11"
  outcome: found
  at: [2015-05-08 20:15 to 2015-05-08 20:36]
- ask: "was i at aalst house friday"
  today: "2015-05-11"
  outcome: found
  at:
    - 2015-05-08 08:17 to 2015-05-08 13:02
    - 2015-05-08 17:12 to 2015-05-08 17:12
  says: ['Aalst House']
- ask: "Did it snow on the 10th of May?"
  today: "2015-05-15"
  outcome: not_seen
- ask: "Who drove the car on Sunday?"
  today: "2015-05-18"
  outcome: found
  at:
    - 2015-05-17 12:25 to 2015-05-17 12:25
    - 2015-05-17 17:57 to 2015-05-17 19:13
  says: ['Mateo']
- ask: "Whose birthday party did I go to?"
  today: "2015-05-13"
  outcome: found
  at: [2015-05-09 22:07 to 2015-05-10 00:52]
  says: ['Marta']
- ask: "did i see a windmil on saturday"
  today: "2015-05-12"
  outcome: found
  at: [2015-05-09 16:56 to 2015-05-09 16:58]
- ask: "Did we have a picnic on Sunday?"
  today: "2015-05-11"
  outcome: found
  at: [2015-05-10 16:43 to 2015-05-10 18:31]
- ask: "What did we do last week?"
  today: "2015-06-10"
  outcome: no_photos
- ask: "Did I have lunch on Tuesday?"
  today: "2015-05-14"
  outcome: found
  at: [2015-05-12 12:33 to 2015-05-12 12:48]
  says: ['check']
- ask: "Who was with me at Joost's flat?"
  today: "2015-05-23"
  outcome: found
  at: [2015-05-17 21:25 to 2015-05-17 23:35]
  says: ['Mateo', 'In[eé]s']
- ask: "Have I taken my medicine today?"
  today: "2015-05-14"
  outcome: no_photos
  says: ['check']
- ask: "Did I see Joost on the 12th?"
  today: "2015-05-21"
  outcome: not_seen
- ask: "Did I have breakfast on Friday?"
  today: "2015-05-09"
  outcome: not_seen
  says: ['check']
- ask: "Was I at the beach on Tuesday?"
  today: "2015-05-14"
  outcome: not_seen
- ask: "When did I last see Margaret?"
  today: "2015-05-19"
  outcome: not_seen
- ask: "how often have i been to the brewry"
  today: "2015-05-18"
  outcome: found
  at: [2015-05-09 11:40 to 2015-05-09 14:56]
  says: ['\b(once|one|1)\b']
- ask: "Did I take my pills this morning?"
  today: "2015-05-12"
  outcome: not_seen
  says: ['check']
- ask: "How often did I see Inés in May?"
  today: "2015-06-03"
  outcome: found
  at:
    - 2015-05-09 10:50 to 2015-05-10 00:52
    - 2015-05-17 12:25 to 2015-05-17 23:35
  says: ['\b(twice|two|2)\b']
- ask: "When was it that we saw the cows?"
  today: "2015-05-15"
  outcome: found
  at: [2015-05-09 15:56 to 2015-05-09 15:57]
  says: ['Saturday|\b9(th)? May|May 9']
- ask: "What is the capital of Australia?"
  today: "2015-05-18"
  outcome: not_understood
- ask: "How did Mum spend Friday evening?"
  today: "2015-05-10"
  outcome: found
  at: [2015-05-08 20:15 to 2015-05-08 20:36]
- ask: "Where did we have the picnic on the 10th?"
  today: "2015-05-16"
  outcome: found
  at: [2015-05-10 16:43 to 2015-05-10 18:31]
  says: ['Willow Park']
- ask: "What did I get up to on Saturday?"
  today: "2015-05-11"
  outcome: found
  at: [2015-05-09 04:00 to 2015-05-10 03:59]
- ask: "I can't remember a thing about last week. What did I do?"
  today: "2015-05-20"
  outcome: found
  at:
    - 2015-05-12 04:00 to 2015-05-13 03:59
    - 2015-05-17 04:00 to 2015-05-18 03:59
- ask: "When was I last in a car?"
  today: "2015-05-20"
  outcome: found
  at: [2015-05-17 17:57 to 2015-05-17 19:13]
  says: ['Sunday|17(th)? May|May 17|the 17th']
- ask: "Did I go anywhere at the weekend?"
  today: "2015-05-12"
  outcome: found
  at:
    - 2015-05-09 04:00 to 2015-05-10 03:59
    - 2015-05-10 04:00 to 2015-05-11 03:59
- ask: "did i see mateo 3 days ago"
  today: "2015-05-18"
  outcome: no_photos
- ask: "Did we see any animals on the 9th?"
  today: "2015-05-24"
  outcome: found
  at: [2015-05-09 15:56 to 2015-05-09 15:57]
- ask: "What was I doing this morning?"
  today: "2015-05-12"
  outcome: found
  at: [2015-05-12 07:02 to 2015-05-12 07:09]
