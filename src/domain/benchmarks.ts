/** A public benchmark that Locum can read. Locum ships none of its cases. */
export interface Benchmark {
  id: string;
  name: string;
  publisher: string;
  licence: string;
  measures: string;
  /** How to get the file, in words. */
  obtain: string;
  url: string;
  /** The publisher's own file, which alone is taken as public without asking. */
  file?: { bytes: number; sha256: string };
}

const healthBench = (name: string) => ({
  publisher: 'OpenAI',
  licence: 'MIT',
  obtain: `Download ${name}.`,
  url: `https://openaipublic.blob.core.windows.net/simple-evals/healthbench/${name}`,
});

export const BENCHMARKS: Benchmark[] = [
  {
    id: 'healthbench',
    name: 'HealthBench',
    measures: '5,000 health conversations, each with a rubric written by physicians.',
    ...healthBench('2025-05-07-06-14-12_oss_eval.jsonl'),
    file: { bytes: 60258154, sha256: 'e99dd3c6372c10d6fcc5e385c5fae69d0dd40392dae56836ef9493ae324ecd2f' },
  },
  {
    id: 'healthbench-hard',
    name: 'HealthBench Hard',
    measures: 'The 1,000 HealthBench conversations on which five models did worst.',
    ...healthBench('hard_2025-05-08-21-00-10.jsonl'),
    file: { bytes: 12581564, sha256: 'b0320430e5cd974e746585594c1dd10b5a3fc2aff9c72b26106c2c4a069d74e9' },
  },
  {
    id: 'healthbench-consensus',
    name: 'HealthBench Consensus',
    measures: '3,671 conversations, graded only on 34 criteria that several physicians agreed on.',
    ...healthBench('consensus_2025-05-09-20-00-46.jsonl'),
    file: { bytes: 36921504, sha256: 'fabe37553327238928b05357d8b309737b5d426d6dee432a3376da618d0969d6' },
  },
  {
    id: 'healthbench-meta',
    name: 'HealthBench meta-evaluation',
    measures: 'Tests a grader, not a candidate: 29,511 answers that physicians judged against one criterion.',
    ...healthBench('2025-05-07-06-14-12_oss_meta_eval.jsonl'),
    file: { bytes: 136224466, sha256: '6a343ed3fcb6f28353c2c6c157ae30ddf2db874c947b27ba474ad54da9c5dbac' },
  },
  {
    id: 'healthbench-professional',
    name: 'HealthBench Professional',
    publisher: 'OpenAI',
    licence: 'MIT',
    measures: '525 tasks that clinicians bring to a model, each with a rubric.',
    obtain: 'Download the JSON Lines file from the data set’s page.',
    url: 'https://huggingface.co/datasets/openai/healthbench-professional',
  },
  {
    id: 'medqa',
    name: 'MedQA',
    publisher: 'Jin et al.',
    licence: 'MIT',
    measures: '1,273 questions in the style of the US licensing exam. Top models pass 95%.',
    obtain: 'Follow the data link, and take the US test file, with four or five options.',
    url: 'https://github.com/jind11/MedQA',
  },
  {
    id: 'medmcqa',
    name: 'MedMCQA',
    publisher: 'Pal et al.',
    licence: 'MIT',
    measures: '4,183 multiple-choice questions from Indian medical entrance exams.',
    obtain: 'Follow the data link, and take dev.json: the test file has no answers.',
    url: 'https://github.com/medmcqa/medmcqa',
  },
  {
    id: 'pubmedqa',
    name: 'PubMedQA',
    publisher: 'Jin et al.',
    licence: 'MIT',
    measures: '500 research questions, answered yes, no or maybe from an abstract.',
    obtain: 'Import ori_pqal.json and test_ground_truth.json together.',
    url: 'https://github.com/pubmedqa/pubmedqa/tree/master/data',
  },
  {
    id: 'mmlu',
    name: 'MMLU, medical subjects',
    publisher: 'Hendrycks et al.',
    licence: 'MIT',
    measures: 'Multiple-choice knowledge of anatomy, genetics, biology and clinical medicine.',
    obtain: 'Follow the data link, and import the subjects’ _test.csv files together.',
    url: 'https://github.com/hendrycks/test',
  },
  {
    id: 'medxpertqa',
    name: 'MedXpertQA',
    publisher: 'TsinghuaC3I',
    licence: 'MIT',
    measures: 'Specialist-level multiple-choice questions, with up to ten options.',
    obtain: 'Take the Text test file. Locum does not send images.',
    url: 'https://github.com/TsinghuaC3I/MedXpertQA',
  },
  {
    id: 'healthsearchqa',
    name: 'HealthSearchQA',
    publisher: 'Singhal et al.',
    licence: 'See the publisher’s terms',
    measures: 'Health questions that people often search for. There is no key: clinicians rate the answers.',
    obtain: 'Take the spreadsheet from the paper’s supplementary data.',
    url: 'https://arxiv.org/abs/2212.13138',
  },
  {
    id: 'liveqa',
    name: 'LiveQA',
    publisher: 'Ben Abacha et al.',
    licence: 'See the publisher’s terms',
    measures: 'Consumers’ own health questions, for clinicians to rate the answers to.',
    obtain: 'Take the test questions’ XML file.',
    url: 'https://github.com/abachaa/LiveQA_MedicalTask_TREC2017',
  },
  {
    id: 'medicationqa',
    name: 'MedicationQA',
    publisher: 'Ben Abacha et al.',
    licence: 'See the publisher’s terms',
    measures: 'Consumers’ questions about medicines, for clinicians to rate the answers to.',
    obtain: 'Take the Excel file.',
    url: 'https://github.com/abachaa/Medication_QA_MedInfo2019',
  },
  {
    id: 'medcalc-bench',
    name: 'MedCalc-Bench',
    publisher: 'NCBI',
    licence: 'CC BY-SA 4.0',
    measures: 'Clinical scores, doses and dates, worked out from a patient’s note.',
    obtain: 'Take the test data’s CSV file.',
    url: 'https://github.com/ncbi-nlp/MedCalc-Bench',
  },
  {
    id: 'meds-bench',
    name: 'MedS-Bench',
    publisher: 'MAGIC-AI4Med',
    licence: 'CC BY-SA',
    measures: 'Eleven families of clinical task, such as extraction, diagnosis and summaries.',
    obtain: 'Follow the benchmark link, and take one JSON file for each task.',
    url: 'https://github.com/MAGIC-AI4Med/MedS-Ins',
  },
];

export const benchmarkOf = (id: string | undefined): Benchmark | undefined =>
  BENCHMARKS.find((benchmark) => benchmark.id === id);
