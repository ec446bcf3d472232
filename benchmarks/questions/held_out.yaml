# Model-written and model-labelled, from the photos of the five Egoshots days, without sight of the code that answers.
# This half is held out: do not read it, or tune on it.
# They are asked of the library that family.yaml describes. The first event given must overlap a span of `at`, and the
# answer must match every expression of `says`, in any case.
- ask: "Where was I two days ago?"
  today: "2015-05-19"
  outcome: found
  at: [2015-05-17 04:00 to 2015-05-18 03:59]
- ask: "Have I been to Paris?"
  today: "2015-06-01"
  outcome: not_seen
- ask: "Tell me about last Sunday, please."
  today: "2015-05-13"
  outcome: found
  at: [2015-05-10 04:00 to 2015-05-11 03:59]
- ask: "did i turn the gas off last night"
  today: "2015-05-16"
  outcome: no_photos
  says: ['check']
- ask: "What did I do on Tuesday evening?"
  today: "2015-05-13"
  outcome: no_photos
- ask: "Did my sister come on Sunday?"
  today: "2015-05-18"
  outcome: not_seen
- ask: "Will it rain tomorrow?"
  today: "2015-05-20"
  outcome: not_understood
- ask: "When was I last at Willow Park?"
  today: "2015-05-27"
  outcome: found
  at: [2015-05-10 16:40 to 2015-05-10 18:31]
  says: ['10(th)? May|May 10|the 10th']
- ask: "Have I been on a train this month?"
  today: "2015-05-28"
  outcome: found
  at: [2015-05-09 10:50 to 2015-05-09 10:59]
- ask: "What did Mateo and I do on the 17th?"
  today: "2015-05-30"
  outcome: found
  at: [2015-05-17 12:25 to 2015-05-17 23:35]
  says: ['Mateo']
- ask: "I think I walked by a lake. When was that?"
  today: "2015-05-16"
  outcome: found
  at: [2015-05-12 13:00 to 2015-05-12 13:09]
  says: ['Tuesday|12(th)? May|May 12']
- ask: "Did I go to the beach in April?"
  today: "2015-05-19"
  outcome: no_photos
- ask: "When did I last ride my bike?"
  today: "2015-05-19"
  outcome: found
  at: [2015-05-12 07:07 to 2015-05-12 07:09]
  says: ['Tuesday|12(th)? May|May 12']
- ask: "When did I go to the beach?"
  today: "2015-05-25"
  outcome: found
  at: [2015-05-17 13:21 to 2015-05-17 14:44]
  says: ['Sunday|17(th)? May|May 17|the 17th']
- ask: "When did we visit the brewery?"
  today: "2015-05-20"
  outcome: found
  at: [2015-05-09 11:40 to 2015-05-09 14:56]
  says: ['Saturday|\b9(th)? May|May 9']
- ask: "Have I been to the seaside lately?"
  today: "2015-05-21"
  outcome: found
  at: [2015-05-17 13:21 to 2015-05-17 14:44]
- ask: "did i go swiming pool on saturday"
  today: "2015-05-11"
  outcome: not_seen
- ask: "Who was with me yesterday?"
  today: "2015-05-18"
  outcome: found
  at: [2015-05-17 04:00 to 2015-05-18 03:59]
  says: ['Mateo', 'In[eé]s']
- ask: "what happend on the 12th"
  today: "2015-05-21"
  outcome: found
  at: [2015-05-12 04:00 to 2015-05-13 03:59]
- ask: "On how many days did I ride a bicycle this month?"
  today: "2015-05-25"
  outcome: found
  at:
    - 2015-05-08 08:01 to 2015-05-08 08:05
    - 2015-05-09 16:33 to 2015-05-09 19:38
    - 2015-05-10 16:25 to 2015-05-10 16:40
    - 2015-05-12 07:07 to 2015-05-12 07:09
  says: ['\b(four|4)\b']
- ask: "Could you find the pictures of the wind turbines for me?"
  today: "2015-06-05"
  outcome: found
  at: [2015-05-17 13:36 to 2015-05-17 14:41]
- ask: "did i have a burger at the weekend"
  today: "2015-05-11"
  outcome: found
  at: [2015-05-09 14:34 to 2015-05-09 14:56]
- ask: "sunday afternoon"
  today: "2015-05-20"
  outcome: found
  at: [2015-05-17 12:25 to 2015-05-17 18:00]
- ask: "have i seen matteo"
  today: "2015-05-22"
  outcome: found
  at: [2015-05-17 12:25 to 2015-05-17 23:35]
  says: ['Mateo']
- ask: "Where was I this morning?"
  today: "2015-05-21"
  outcome: no_photos
- ask: "Did I eat anything at lunchtime yesterday?"
  today: "2015-05-10"
  outcome: found
  at: [2015-05-09 13:56 to 2015-05-09 14:56]
  says: ['check']
- ask: "Remind me what we did on 9 May."
  today: "2015-06-14"
  outcome: found
  at: [2015-05-09 04:00 to 2015-05-10 03:59]
- ask: "where did mateo fly his kite"
  today: "2015-05-19"
  outcome: found
  at: [2015-05-17 13:44 to 2015-05-17 14:43]
  says: ['beach']
- ask: "What did I do the day before yesterday?"
  today: "2015-05-14"
  outcome: found
  at: [2015-05-12 04:00 to 2015-05-13 03:59]
- ask: "Where did I have dinner last night?"
  today: "2015-05-18"
  outcome: found
  at: [2015-05-17 21:25 to 2015-05-17 23:35]
  says: ['Joost''s flat|Joost’s flat']
- ask: "were there any boats on sunday"
  today: "2015-05-19"
  outcome: found
  at:
    - 2015-05-17 15:22 to 2015-05-17 15:31
    - 2015-05-17 17:35 to 2015-05-17 17:37
- ask: "when did we have pancakes"
  today: "2015-05-23"
  outcome: found
  at: [2015-05-17 16:36 to 2015-05-17 16:51]
  says: ['Sunday|17(th)? May|May 17|the 17th']
- ask: "When was the first time I saw Inés this month?"
  today: "2015-05-26"
  outcome: found
  at: [2015-05-09 10:50 to 2015-05-10 00:52]
  says: ['Saturday|\b9(th)? May|May 9']
- ask: "What did I do on Thursday?"
  today: "2015-05-16"
  outcome: no_photos
- ask: "did i take my tablets yesterday"
  today: "2015-05-18"
  outcome: not_seen
  says: ['check']
- ask: "When did I see the elephants?"
  today: "2015-05-22"
  outcome: not_seen
- ask: "Thank you very much."
  today: "2015-05-11"
  outcome: not_understood
- ask: "Did I lock the front door on Friday morning?"
  today: "2015-05-09"
  outcome: not_seen
  says: ['check']
- ask: "Did I go to the dentist last week?"
  today: "2015-05-20"
  outcome: not_seen
- ask: "when did i see my neighbor"
  today: "2015-05-20"
  outcome: found
  at: [2015-05-17 21:25 to 2015-05-17 23:35]
  says: ['Sunday|17(th)? May|May 17|the 17th']
- ask: "When did I last see Mateo?"
  today: "2015-05-24"
  outcome: found
  at: [2015-05-17 21:25 to 2015-05-17 23:35]
  says: ['Sunday|17(th)? May|May 17|the 17th']
- ask: "have i eaten today"
  today: "2015-05-08"
  outcome: found
  at: [2015-05-08 13:11 to 2015-05-08 13:18]
  says: ['check']
- ask: "How many times have I been to the beach?"
  today: "2015-05-31"
  outcome: found
  at: [2015-05-17 13:21 to 2015-05-17 14:44]
  says: ['\b(once|one|1)\b']
- ask: "Did I pass a church on Saturday?"
  today: "2015-05-13"
  outcome: found
  at:
    - 2015-05-09 17:09 to 2015-05-09 17:09
    - 2015-05-09 17:52 to 2015-05-09 17:52
- ask: "When was the first time I went cycling in May?"
  today: "2015-06-02"
  outcome: found
  at: [2015-05-08 08:01 to 2015-05-08 08:05]
  says: ['Friday|\b8(th)? May|May 8']
- ask: "What day was the party?"
  today: "2015-05-14"
  outcome: found
  at: [2015-05-09 22:07 to 2015-05-10 00:52]
  says: ['Saturday|\b9(th)? May|May 9']
- ask: "What was I doing at about 2 o'clock yesterday afternoon?"
  today: "2015-05-18"
  outcome: found
  at: [2015-05-17 13:35 to 2015-05-17 14:30]
- ask: "Have I had my breakfast?"
  today: "2015-05-12"
  outcome: not_seen
  says: ['check']
- ask: "Has my son been to see me this week?"
  today: "2015-05-17"
  outcome: found
  at: [2015-05-17 12:25 to 2015-05-17 23:35]
  says: ['Mateo|son']
- ask: "Did I play the piano with Mateo?"
  today: "2015-05-24"
  outcome: not_seen
